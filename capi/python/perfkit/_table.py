"""Tables: named, typed columns."""

import ctypes
from collections.abc import Iterator
from functools import cached_property
from typing import Any, NamedTuple

from . import _abi, _arrow
from ._bytes import Output, Printable, sink_of
from ._call import Call
from ._library import array, check, functions, make

_MEASURES = {number: name for name, number in _abi.MEASURES.items()}


class _SavedColumn(NamedTuple):
    key: bytes
    heading: bytes
    unit: bytes
    measure: int
    is_change: int
    values: bytes
    missing: bytes | None
    texts: list[bytes]

    def lend(self) -> _abi.Column:
        def pointer(data: bytes | None, kind: Any) -> Any:
            return ctypes.cast(ctypes.c_char_p(data), ctypes.POINTER(kind))

        return _abi.Column(
            size=ctypes.sizeof(_abi.Column),
            key=self.key,
            heading=self.heading,
            unit=self.unit,
            integers=pointer(self.values, ctypes.c_int64),
            reals=pointer(self.values, ctypes.c_double),
            missing=pointer(self.missing, ctypes.c_uint8),
            texts=array(_abi.LentText, [pointer(text, ctypes.c_char) for text in self.texts]),
            text_lengths=array(ctypes.c_size_t, [len(text) for text in self.texts]),
            text_count=len(self.texts),
            measure=self.measure,
            is_change=self.is_change,
        )


class Column:
    """One column of a table."""

    key: str
    heading: str
    unit: str
    """One of "ns", "bytes", "percent", a cost such as "instructions", or ""."""
    measure: str
    """One of "text", "id", "count", "nanoseconds", "bytes", "percent" or "real"."""

    def __init__(self, table: _abi.Table, index: int) -> None:
        self._table = table
        self._length: int = functions["table_row_count"](table)
        self._raw = _abi.Column(size=ctypes.sizeof(_abi.Column))
        check("table_column", table, index, self._raw)
        self.key = self._raw.key.decode()
        self.heading = self._raw.heading.decode()
        self.unit = self._raw.unit.decode()
        self.measure = _MEASURES.get(self._raw.measure, "real" if self._raw.reals else "count")

    def __repr__(self) -> str:
        return f"<perfkit.Column {self.key!r}: {self.measure}>"

    @property
    def buffer(self) -> "memoryview[Any]":
        """The int64 or float64 values without a copy, as for `numpy.asarray`.

        A text is a number that stands for it, and a missing cell is any number.
        """
        if self.measure in ("percent", "real"):
            return self._view(self._raw.reals, 8).cast("d")
        return self._view(self._raw.integers, 8).cast("q")

    @property
    def missing(self) -> memoryview | None:
        """Per row, 1 for a missing cell. None if no cell is missing."""
        return self._view(self._raw.missing, 1) if self._raw.missing else None

    def to_list(self) -> list[Any]:
        """A missing cell is None."""
        cells: list[Any] = self.buffer.tolist()
        if (missing := self.missing) is not None:
            cells = [None if absent else cell for cell, absent in zip(cells, missing, strict=True)]
        if self.measure != "text":
            return cells
        texts = {index: self._text(index).decode() for index in set(cells) - {None}}
        return list(map(texts.get, cells))

    def _text(self, index: int) -> bytes:
        return ctypes.string_at(self._raw.texts[index], self._raw.text_lengths[index])

    def _view(self, pointer: Any, item_size: int) -> memoryview:
        if self._length == 0:
            return memoryview(b"")
        kind: Any = ctypes.c_char * (self._length * item_size)
        memory = kind.from_address(ctypes.addressof(pointer.contents))
        memory.owner = self._table
        return memoryview(memory).cast("B").toreadonly()

    def _save(self) -> _SavedColumn:
        raw, missing = self._raw, self.missing
        return _SavedColumn(
            *(raw.key, raw.heading, raw.unit, raw.measure, raw.is_change),
            values=self.buffer.tobytes(),
            missing=None if missing is None else missing.tobytes(),
            texts=[self._text(index) for index in range(raw.text_count)],
        )


class Tabular:
    """What a Table and Events share. Polars, DuckDB and pyarrow read either directly."""

    # Not looked up in the module, which may be gone when the last table is collected.
    _release_unused_streams = staticmethod(_arrow.release_unused)

    def batches(self) -> Iterator["Table"]:
        raise NotImplementedError

    def __len__(self) -> int:
        raise NotImplementedError

    def __iter__(self) -> Iterator[dict[str, Any]]:
        """The rows."""
        for batch in self.batches():
            columns = batch.to_dict()
            for cells in zip(*columns.values(), strict=True):
                yield dict(zip(columns, cells, strict=True))

    def __getitem__(self, key: str) -> list[Any]:
        """The cells of one column."""
        return [cell for batch in self.batches() for cell in batch.column(key).to_list()]

    def to_dict(self) -> dict[str, list[Any]]:
        """The cells of every column."""
        columns: dict[str, list[Any]] = {}
        for batch in self.batches():
            for column in batch.columns:
                columns.setdefault(column.key, []).extend(column.to_list())
        return columns

    def __arrow_c_stream__(self, requested_schema: object = None) -> object:
        """A fresh stream on each call, always in the table's own schema."""
        return self._export()

    def __del__(self) -> None:
        self._release_unused_streams()

    def _export(self) -> object:
        raise NotImplementedError


class Table(Tabular, Printable):
    """Named, typed columns. Find them by key, since later versions add some."""

    def __init__(self, handle: _abi.Table) -> None:
        self._handle = handle

    @cached_property
    def columns(self) -> tuple[Column, ...]:
        count = functions["table_column_count"](self._handle)
        return tuple(Column(self._handle, index) for index in range(count))

    def column(self, key: str) -> Column:
        for column in self.columns:
            if column.key == key:
                return column
        raise KeyError(f"no column {key!r}, only {', '.join(each.key for each in self.columns)}")

    def batches(self) -> Iterator["Table"]:
        """The table itself."""
        yield self

    def __len__(self) -> int:
        return int(functions["table_row_count"](self._handle))

    def __repr__(self) -> str:
        return (
            f"<perfkit.Table of {len(self)} rows: {', '.join(each.key for each in self.columns)}>"
        )

    def __reduce__(self) -> tuple[Any, ...]:
        return _restore_table, (len(self), [column._save() for column in self.columns])

    def _export(self) -> object:
        return _arrow.export("table_export", self._handle)

    def _write(self, to: Output, format: int, settings: dict[str, Any]) -> None:
        call = Call(settings)
        call.run("table_write", self._handle, format, call.options, sink_of(to, call))


def _restore_table(row_count: int, saved: list[_SavedColumn]) -> Table:
    columns = array(ctypes.POINTER(_abi.Column), [ctypes.pointer(each.lend()) for each in saved])
    return Table(make(_abi.Table, "table_new", columns, len(saved), row_count))
