"""Reads the typed results of `perfkit.results` from tables."""

from collections import defaultdict
from collections.abc import Callable
from typing import Any

from ._errors import InvalidArgumentError
from ._table import Table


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
            raise InvalidArgumentError(f"this result is of another kind: it has no '{key}'")
        return cell

    def flag(self, key: str, *, optional: bool = False) -> Any:
        cell = self.get(key, optional=optional)
        return None if cell is None else bool(cell)

    def names(self, key: str) -> tuple[str, ...]:
        return tuple(filter(None, self.get(key).split(", ")))

    def rows(self, table: str, own_keys: list[str], their_keys: list[str]) -> list["Cursor"]:
        return self._tables.grouped(table, their_keys)[tuple(map(self.get, own_keys))]
