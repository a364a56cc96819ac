"""Where calls read from and write to."""

import ctypes
import errno
import io
import os
import re
from collections.abc import Iterable
from typing import Any, Literal, Protocol, TypeAlias, Unpack

from . import _abi, options
from ._call import Call, checked
from ._errors import InvalidArgumentError
from ._library import Path, array, check, encode, functions, make


class Writable(Protocol):
    def write(self, data: bytes, /) -> object: ...


Data: TypeAlias = bytes | bytearray | memoryview
Input: TypeAlias = Path | Data
Output: TypeAlias = Path | Writable
Format: TypeAlias = Literal["text", "markdown", "csv", "json"]


def is_url(place: Path) -> bool:
    return isinstance(place, str) and re.match(r"[A-Za-z][A-Za-z0-9+.-]*://", place) is not None


def anchored_path(place: Path) -> str:
    path = os.fsdecode(place)
    return path if is_url(place) or os.path.isabs(path) else os.path.join(os.getcwd(), path)


def anchored(given: Input) -> Input:
    """The same input, whatever becomes of the working directory or of the caller's buffer."""
    return bytes(given) if isinstance(given, Data) else anchored_path(given)


def listed(inputs: Input | Iterable[Input]) -> list[Input]:
    return [inputs] if isinstance(inputs, str | os.PathLike | Data) else list(inputs)


def source_of(given: Input, call: Call) -> _abi.Source:
    if isinstance(given, Data):
        data = bytes(given)
        return make(_abi.Source, "source_from_bytes", data, len(data), None)
    return call.make(_abi.Source, "source_open", encode(given), call.options)


def paths_and_sources(inputs: Iterable[Input], call: Call) -> tuple[object, ...]:
    """The four arguments by which a function takes both."""
    paths, sources = [], []
    for given in inputs:
        if isinstance(given, Data) or is_url(given):
            sources.append(source_of(given, call))
        else:
            paths.append(encode(given))
    handles = array(_abi.Source, sources)
    handles.owners = sources
    return array(ctypes.c_char_p, paths), len(paths), handles, len(sources)


def bytes_of(source: _abi.Source | int) -> bytes:
    buffer = ctypes.create_string_buffer(functions["source_size"](source))
    check("source_read", source, 0, buffer, len(buffer))
    return buffer.raw


def write_all(file: Writable, data: bytes) -> None:
    if not isinstance(file, io.RawIOBase):
        file.write(data)
        return
    rest = memoryview(data)
    while rest:  # An unbuffered file may take only a part.
        if (count := file.write(rest)) is None:
            raise BlockingIOError(errno.EAGAIN, "the output is not blocking, and it is full")
        rest = rest[count:]


def sink_of(to: Output, call: Call) -> _abi.Sink:
    if isinstance(to, str | os.PathLike):
        return make(_abi.Sink, "sink_to_file", encode(to))
    if isinstance(to, io.TextIOBase) or not hasattr(to, "write"):
        raise TypeError(f"the output must be a path or a binary file, not {type(to).__name__}")
    write = call.callback(_abi.WRITE_FN, lambda at, size: write_all(to, ctypes.string_at(at, size)))
    return make(_abi.Sink, "sink_to_callback", write, None, _abi.DESTROY_FN())


class Printable:
    def write(self, to: Output, format: Format = "text", **settings: Unpack[options.Print]) -> None:
        """To a binary file, or to a path, which is replaced whole and compressed as it is named."""
        if format not in _abi.FORMATS:
            raise InvalidArgumentError(f"`format` is {format!r}, not {' or '.join(_abi.FORMATS)}")
        self._write(to, _abi.FORMATS[format], checked(settings, options.Print))

    def to_text(self, format: Format = "text", **settings: Unpack[options.Print]) -> str:
        """As the command prints it."""
        buffer = io.BytesIO()
        self.write(buffer, format, **settings)
        return buffer.getvalue().decode(errors="replace")

    def __str__(self) -> str:
        return self.to_text().removesuffix("\n")

    def _write(self, to: Output, format: int, settings: dict[str, Any]) -> None:
        raise NotImplementedError
