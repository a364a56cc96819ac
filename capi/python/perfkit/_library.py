"""Loading libperfkit-c, and calling it. ctypes releases the GIL for every call."""

import ctypes
import operator
import os
from collections.abc import Callable, Sequence
from importlib import resources
from typing import Any, Literal, TypeAlias, TypeVar

from . import _abi
from ._errors import Error, InvalidArgumentError, Remedy, type_of
from ._remedies import worded

Path: TypeAlias = str | os.PathLike[str] | os.PathLike[bytes]
T = TypeVar("T")
H = TypeVar("H", bound=_abi.Handle)

_SONAME = "libperfkit-c.so.1"


def _load() -> dict[str, Any]:
    carried = resources.files("perfkit") / _SONAME
    place = os.environ.get("PERFKIT_LIBRARY") or (str(carried) if carried.is_file() else _SONAME)
    try:
        library = ctypes.CDLL(place)
        found = {name: library[f"perfkit_{name}"] for name in _abi.FUNCTIONS}
    except (OSError, AttributeError) as error:
        raise ImportError(
            f"cannot load perfkit's library: {error}. Install the package with pip, "
            f"or set PERFKIT_LIBRARY to the path of a {_SONAME} of the same version"
        ) from None
    for name, (result, *arguments) in _abi.FUNCTIONS.items():
        found[name].restype, found[name].argtypes = result, arguments
    for kind in _abi.Handle.__subclasses__():
        kind.free = found[f"{kind.__name__.lower()}_free"]
    return found


functions = _load()


def has_feature(name: Literal["network", "drivers", "clang_traces"]) -> bool:
    """Whether the library was built with remote stores, running programs, or clang's traces."""
    return bool(functions["has_feature"](encode(name)))


def encode(text: Path) -> bytes:
    encoded = os.fsencode(text)
    if b"\0" in encoded:
        raise InvalidArgumentError(f"{text!r} holds a NUL character")
    return encoded


def encode_optional(text: str | None) -> bytes | None:
    return None if text is None else encode(text)


def natural(number: int, name: str) -> int:
    """Checks a number's range, since ctypes would silently wrap it."""
    number = operator.index(number)
    if not 0 <= number < 2**63:
        raise InvalidArgumentError(f"`{name}` is {number}, but must be from 0 to 2**63 - 1")
    return number


def expect(value: T, kind: type[T]) -> T:
    if not isinstance(value, kind):
        raise TypeError(f"expected a perfkit.{kind.__name__}, not {type(value).__name__}")
    return value


def array(kind: Any, items: Sequence[Any]) -> Any:
    """The caller keeps the items alive."""
    return (kind * len(items))(*items)


def lent_bytes(name: str, *arguments: object) -> bytes:
    length = ctypes.c_size_t()
    start = functions[name](*arguments, length)
    return ctypes.string_at(start, length.value)


def _message_and_remedies(error: _abi.Error) -> tuple[str, tuple[Remedy, ...]]:
    def text(name: str, index: int) -> str:
        return lent_bytes(name, error, index).decode(errors="backslashreplace")

    message, remedies, index = text("error_prose", 0), [], 0
    while form := functions["error_remedy_form"](error, index):
        option = functions["error_remedy_option"](error, index)
        words, remedy = worded(form, option, text("error_remedy_value", index))
        index += 1
        message += words + text("error_prose", index)
        remedies.append(remedy)
    return message, tuple(filter(None, remedies))


def exception_from(error: _abi.Error) -> Error:
    message, remedies = _message_and_remedies(error)
    exception = type_of(functions["error_status"](error))(message)
    exception.remedies = remedies
    offset, line = functions["error_offset"](error), functions["error_line"](error)
    exception.path = os.fsdecode(lent_bytes("error_path", error)) or None
    exception.offset = offset if offset >= 0 else None
    exception.line = line if line >= 0 else None
    exception.reason = lent_bytes("error_reason", error).decode() or None
    exception.reason_number = functions["error_reason_number"](error) or None
    return exception


def check(name: str, *arguments: object) -> None:
    """Calls a fallible function on this thread."""
    error = _abi.Error()
    if status := functions[name](*arguments, error):
        raise exception_from(error) if error else type_of(status)("out of memory")


def make(kind: type[H], name: str, *arguments: object, run: Callable[..., None] = check) -> H:
    """The handle that a function gives through its last argument. A null one is false."""
    handle = kind()
    run(name, *arguments, handle)
    return handle
