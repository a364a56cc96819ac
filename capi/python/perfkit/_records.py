"""Reads the typed results of `perfkit.results` from tables."""

from collections import defaultdict
from collections.abc import Callable
from typing import Any, TypeVar

from ._errors import InvalidArgumentError
from ._table import Table

Record = TypeVar("Record")


def _lacks(what: str) -> InvalidArgumentError:
    return InvalidArgumentError(f"this result is of another kind: it has no '{what}'")


class Tables:
    """Fetches each table of a result once, and groups it once."""

    def __init__(self, fetch: Callable[[str], Table]) -> None:
        self._fetch = fetch
        self._groups: dict[str, dict[tuple[object, ...], list[Cursor]]] = {}

    def grouped(self, name: str, keys: list[str]) -> dict[tuple[object, ...], list["Cursor"]]:
        if name not in self._groups:
            groups = self._groups[name] = defaultdict(list)
            for cells in self._fetch(name):
                row = Cursor(self, cells)
                groups[tuple(map(row.get, keys))].append(row)
        return self._groups[name]


class Cursor:
    """One row, from which the rows of other tables can be found."""

    __slots__ = ("_cells", "_tables")

    def __init__(self, tables: Tables, cells: dict[str, Any]) -> None:
        self._tables, self._cells = tables, cells

    def get(self, key: str, *, optional: bool = False) -> Any:
        if (cell := self._cells.get(key)) is None and not optional:
            raise _lacks(key)
        return cell

    def flag(self, key: str, *, optional: bool = False) -> Any:
        cell = self.get(key, optional=optional)
        return None if cell is None else bool(cell)

    def names(self, key: str) -> tuple[str, ...]:
        return tuple(filter(None, self.get(key).split(", ")))

    def rows(self, table: str, own_keys: list[str], their_keys: list[str]) -> list["Cursor"]:
        return self._tables.grouped(table, their_keys)[tuple(map(self.get, own_keys))]

    def rows_less(self, table: str, last: str) -> list["Cursor"]:
        """Those of `table`, without as many at its end as the table `last` has."""
        return self.rows(table, [], [])[: -len(self.rows(last, [], [])) or None]

    def optional_record(
        self, read: Callable[["Cursor"], Record], table: str, name: str
    ) -> Record | None:
        """From the row of `table` that has this name, or without one from the first."""
        rows = (row for row in self.rows(table, [], []) if not name or row.get("name") == name)
        return next(map(read, rows), None)

    def record(self, read: Callable[["Cursor"], Record], table: str, name: str) -> Record:
        if (found := self.optional_record(read, table, name)) is None:
            raise _lacks(name or table)
        return found
