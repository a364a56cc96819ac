"""What calls find: tables by name, which print as the command prints them."""

import io
import json
from collections.abc import Callable, Mapping, Sequence
from itertools import count, takewhile
from typing import Any, NamedTuple, Unpack, cast

from . import _abi, options, results
from ._bytes import Input, Output, Printable, sink_of, source_of
from ._call import Call, checked
from ._errors import InvalidArgumentError
from ._library import encode, expect, lent_bytes, make
from ._records import Cursor, Tables
from ._table import Table
from .results import Verdict


class Diagnostic(NamedTuple):
    """Damage that did not stop a call."""

    code: str
    message: str


def diagnostics_in(table: Table) -> list[Diagnostic]:
    return [Diagnostic(row["code"], row["message"]) for row in table]


def facts_in(table: Table) -> dict[str, Any]:
    return next(iter(table))


class Reopened:
    """Pickles as the call that made it, so its files must be there wherever it is unpickled."""

    _origin: Callable[[], object]

    def __reduce__(self) -> tuple[Any, ...]:
        return self._origin, ()


class Result(Printable):
    """What a call found, to print, to take tables from, or to turn into a typed result.

    A `to_` method for the result of another call raises InvalidArgumentError. It pickles by value.
    """

    table_names: tuple[str, ...]
    verdict: Verdict | None = None
    """The worst of a comparison's gates, or None without one. `gates` has each."""
    tripped: bool = False
    """Whether that is "tripped"."""

    def table(self, name: str) -> Table:
        raise NotImplementedError

    @property
    def rows(self) -> Table:
        return self.table("rows")

    @property
    def facts(self) -> dict[str, Any]:
        """The one row of the table "facts"."""
        return facts_in(self.table("facts"))

    @property
    def diagnostics(self) -> list[Diagnostic]:
        return diagnostics_in(self.table("diagnostics"))

    @property
    def gates(self) -> tuple[results.Gate, ...]:
        """The verdict on each figure of a comparison or a pipeline."""
        return tuple(map(results.Gate._read, self._cursor({}).rows("gates", [], [])))

    def to_explanation(self) -> results.Explanation:
        """For what `Profile.explain` found."""
        return results.Explanation._read(self._cursor(self.facts))

    def to_diff(self) -> results.Diff:
        """For the diff of two summaries or profiles."""
        return results.Diff._read(self._cursor(self.facts))

    def to_cost_comparison(self) -> results.CostComparison:
        """For what `Costs.compare` found."""
        return results.CostComparison._read(self._cursor(self.facts))

    def to_history(self) -> results.HistoryData:
        """For what `History.show` found."""
        return results.HistoryData._read(self._cursor(self.facts))

    def to_history_comparison(self) -> results.HistoryComparison:
        """For the check or the diff of a `History`."""
        return results.HistoryComparison._read(self._cursor(self.facts))

    def _cursor(self, facts: dict[str, Any]) -> Cursor:
        return Cursor(Tables(self.table), facts)

    def to_dict(self) -> dict[str, Any]:
        """The command's JSON. Where the command prints none, the rows of each table."""
        printed = json.loads(self.to_text("json"))
        if isinstance(printed, dict):
            return printed
        return {name: list(self.table(name)) for name in self.table_names}

    def __repr__(self) -> str:
        name = next(kind.__name__ for kind in type(self).__mro__ if kind.__name__[0] != "_")
        return f"<perfkit.{name} with the tables {', '.join(self.table_names)}>"

    def __reduce__(self) -> tuple[Any, ...]:
        tables = {name: self.table(name) for name in self.table_names}
        texts = {}
        for number in _abi.FORMATS.values():
            buffer = io.BytesIO()
            self._write(buffer, number, {})
            texts[number] = buffer.getvalue()
        return _SavedResult, (tables, texts, self.verdict)


class _SavedResult(Result):
    """The library cannot read a result back, so this prints what it printed before pickling."""

    def __init__(
        self, tables: dict[str, Table], texts: dict[int, bytes], verdict: Verdict | None
    ) -> None:
        self._tables, self._texts = tables, texts
        self.table_names, self.verdict = tuple(tables), verdict
        self.tripped = verdict == "tripped"

    def table(self, name: str) -> Table:
        if name not in self._tables:
            raise InvalidArgumentError(
                f"there is no table '{name}', only: {' '.join(self._tables)}"
            )
        return self._tables[name]

    def _write(self, to: Output, format: int, settings: dict[str, Any]) -> None:
        call = Call({})
        text = source_of(self._texts[format], call)
        call.run("source_write", text, call.options, sink_of(to, call))


class _HeldResult(Result):
    def __init__(self, handle: _abi.Result) -> None:
        self._handle = handle
        names = (lent_bytes("result_table_name", handle, index).decode() for index in count())
        others = (name for name in takewhile(bool, names) if name != "diagnostics")
        self.table_names = (*others, "diagnostics")
        self.verdict = cast(Verdict, lent_bytes("result_verdict", handle).decode()) or None
        self.tripped = self.verdict == "tripped"

    def table(self, name: str) -> Table:
        return Table(make(_abi.Table, "result_table", self._handle, encode(name)))

    def _write(self, to: Output, format: int, settings: dict[str, Any]) -> None:
        call = Call(settings)
        call.run("result_write", self._handle, format, call.options, sink_of(to, call))


def result_of(call: Call, name: str, *arguments: object) -> Result:
    return _HeldResult(call.make(_abi.Result, name, *arguments))


class _View(Result):
    """A summary or simulated counts, seen through a choice of rows."""

    def __init__(
        self, handle: _abi.Summary | _abi.Costs, table_names: Sequence[str], rows: Mapping[str, Any]
    ) -> None:
        self._handle, self._rows = handle, rows
        self._noun = type(handle).__name__.lower()
        self.table_names = tuple(table_names)

    def table(self, name: str) -> Table:
        call = Call(self._rows)
        arguments = self._handle, encode(name), call.options
        return Table(call.make(_abi.Table, f"{self._noun}_table", *arguments))

    def _write(self, to: Output, format: int, settings: dict[str, Any]) -> None:
        call = Call({**self._rows, **settings})
        call.run(f"{self._noun}_write", self._handle, format, call.options, sink_of(to, call))


class Summary(_View):
    """Where the time went. It pickles by value."""

    def __init__(self, handle: _abi.Summary) -> None:
        names = "rows", "facts", "sections", "artifact_sizes", "crates", "phases"
        more = "outside_compiler", "macros", "remainder", "diagnostics"
        super().__init__(handle, names + more, {})

    def select(
        self,
        *,
        top: int | None = None,
        percent_above: float | None = None,
        by_cpu_time: bool = False,
    ) -> Result:
        """Only the costliest rows, by self time or CPU time, and one for the remainder."""
        rows = {"top": top, "percent_above": percent_above, "by_cpu_time": by_cpu_time}
        return _View(self._handle, self.table_names, rows)

    def diff(self, change: "Summary", **settings: Unpack[options.Diff]) -> Result:
        """What changed from this summary to `change`."""
        call = Call(checked(settings, options.Diff))
        arguments = self._handle, expect(change, Summary)._handle, call.options
        return result_of(call, "summary_diff", *arguments)

    def to_data(
        self,
        *,
        top: int | None = None,
        percent_above: float | None = None,
        by_cpu_time: bool = False,
    ) -> results.SummaryData:
        """Its figures as typed values, with the rows that `select` would keep."""
        view = self.select(top=top, percent_above=percent_above, by_cpu_time=by_cpu_time)
        return results.SummaryData._read(view._cursor(view.facts))

    def to_site(self, *, metric: float | None = None) -> results.SiteSummary:
        """In the shape that rustc-perf's site serves. `metric` is the run's measured seconds."""
        call = Call({"metric": metric})
        site = result_of(call, "summary_site", self._handle, call.options)
        return results.SiteSummary._read(site._cursor({}))

    def to_site_dict(self, *, metric: float | None = None) -> dict[str, Any]:
        """The JSON that rustc-perf's site serves."""
        call, buffer = Call({"metric": metric}), io.BytesIO()
        call.run("summary_write_site_json", self._handle, call.options, sink_of(buffer, call))
        return dict(json.loads(buffer.getvalue()))

    def __reduce__(self) -> tuple[Any, ...]:
        return read_summary, (self.to_text("json").encode(),)


def read_summary(saved: Input, /, **settings: Unpack[options.Open]) -> Summary:
    """From the JSON that perfkit or measureme wrote."""
    call = Call(checked(settings, options.Open))
    return Summary(call.make(_abi.Summary, "summary_read", source_of(saved, call), call.options))
