"""Results over commits."""

from collections.abc import Mapping
from typing import Unpack

from . import options
from ._bytes import Input, Output, paths_and_sources, sink_of
from ._library import Path, encode
from ._result import Result, result_of
from ._store import Store, _StoreCall


class History:
    """The results that a store keeps of each commit. Any number of processes may share it."""

    def __init__(self, store: Store | Path) -> None:
        """A `Store`, or the location of one that needs no settings."""
        self.store = store if isinstance(store, Store) else Store(store)

    def add(self, first: Input, /, *more: Input, **settings: Unpack[options.HistoryAdd]) -> Result:
        """Keeps Valgrind runs, recordings, or the JSON of a pipeline or of a harness."""
        call = _StoreCall(self.store, settings, options.HistoryAdd)
        return self._ask(call, "history_add", *paths_and_sources([first, *more], call))

    def check(
        self, first: Input, /, *more: Input, **settings: Unpack[options.HistoryCheck]
    ) -> Result:
        """The `verdict` on such results against the merge base's, with "rows" and "causes"."""
        call = _StoreCall(self.store, settings, options.HistoryCheck)
        return self._ask(call, "history_check", *paths_and_sources([first, *more], call))

    def diff(self, base: str, change: str, **settings: Unpack[options.HistoryDiff]) -> Result:
        """What moved between two stored commits."""
        call = _StoreCall(self.store, settings, options.HistoryDiff)
        return self._ask(call, "history_diff", encode(base), encode(change))

    def show(self, **settings: Unpack[options.HistoryShow]) -> Result:
        """One branch, in the tables "points", "series", "changes", "causes" and "facts"."""
        return self._ask(_StoreCall(self.store, settings, options.HistoryShow), "history_show")

    def export(self, to: Output, **settings: Unpack[options.HistoryExport]) -> Result:
        """Every point as an Arrow file, or the latest commit in Bencher's format."""
        return self._write("history_export", to, settings, options.HistoryExport)

    def write_page(self, to: Output, **settings: Unpack[options.HistoryPage]) -> Result:
        """HTML: the changes, and a chart for each series."""
        return self._write("render_history", to, settings, options.HistoryPage)

    def prune(self, **settings: Unpack[options.HistoryPrune]) -> Result:
        """Removes old detail. Every figure stays."""
        return self._ask(_StoreCall(self.store, settings, options.HistoryPrune), "history_prune")

    def _ask(self, call: _StoreCall, name: str, *arguments: object) -> Result:
        return result_of(call, name, self.store._handle, *arguments, call.options)

    def _write(
        self, name: str, to: Output, settings: Mapping[str, object], allowed: type
    ) -> Result:
        call = _StoreCall(self.store, settings, allowed)
        return result_of(call, name, self.store._handle, call.options, sink_of(to, call))
