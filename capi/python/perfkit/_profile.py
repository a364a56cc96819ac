"""Self-profiles, alone or in sets."""

import os
from collections.abc import Callable, Iterator
from functools import cached_property, partial
from typing import Any, Literal, Unpack

from . import _abi, _arrow, options
from ._bytes import Data, Input, Output, anchored, is_url, sink_of, source_of
from ._call import Call, checked, lasting
from ._errors import InvalidArgumentError
from ._library import check, encode, expect, functions, make
from ._result import Diagnostic, Reopened, Result, Summary, diagnostics_in, facts_in, result_of
from ._table import Table, Tabular
from ._tree import CallTree


class Events(Tabular, Reopened):
    """A profile's events in the order of the file: a table that is read anew, batch by batch."""

    def __init__(self, profile: "Profile", settings: dict[str, Any]) -> None:
        self._handle, self._settings = profile._only, settings
        self._origin = partial(Events, profile, lasting(settings))
        # Refuses wrong settings now, rather than inside some consumer.
        unnested = Call(lasting(settings) | {"nesting": False})
        make(_abi.Events, "events_open", self._handle, unnested.options)

    def batches(self) -> Iterator[Table]:
        return self._read(self._settings)

    @property
    def diagnostics(self) -> list[Diagnostic]:
        """Damage to the profile, and the intervals that nesting clipped or left out."""
        call = Call(self._settings)
        reader = call.make(_abi.Events, "events_open", self._handle, call.options)
        return diagnostics_in(Table(make(_abi.Table, "events_table", reader, b"diagnostics")))

    def __len__(self) -> int:
        return self._length

    @cached_property
    def _length(self) -> int:
        bare = {"nesting": False, "arguments": False, "batch_rows": None, "progress": None}
        return sum(map(len, self._read(self._settings | bare)))

    def _read(self, settings: dict[str, Any]) -> Iterator[Table]:
        call = Call(settings)
        reader = call.make(_abi.Events, "events_open", self._handle, call.options)
        while batch := call.make(_abi.Table, "events_next", reader):
            yield Table(batch)

    def _export(self) -> object:
        # Consumers read on threads of their own, where calling back into Python could deadlock.
        silent = Call(self._settings | {"progress": None})
        return _arrow.export("profile_export_events", self._handle, silent.options)


class Profile(Reopened):
    """A self-profile, or a set of them that is analysed as one. `perfkit.open` makes it."""

    def __init__(self, handle: _abi.Profile | _abi.Set, origin: Callable[[], object]) -> None:
        self._handle, self._origin = handle, origin

    @cached_property
    def _set(self) -> _abi.Set:
        if isinstance(self._handle, _abi.Set):
            return self._handle
        of_one = make(_abi.Set, "set_new", None)
        check("set_add_profile", of_one, self._handle)
        return of_one

    @cached_property
    def _only(self) -> _abi.Profile:
        if isinstance(self._handle, _abi.Profile):
            return self._handle
        if self.member_count != 1:
            raise InvalidArgumentError(
                f"this takes one profile, not a set of {self.member_count}; pick one with member()"
            )
        return self.member(0)._only

    @property
    def member_count(self) -> int:
        return int(functions["set_size"](self._set))

    def member(self, index: int, **settings: Unpack[options.Monitor]) -> "Profile":
        """Opens one profile of the set."""
        index = range(self.member_count)[index]
        call = Call(checked(settings, options.Monitor))
        handle = call.make(_abi.Profile, "set_profile", self._set, index, call.options)
        return Profile(handle, partial(self.member, index))

    def __repr__(self) -> str:
        if isinstance(self._handle, _abi.Set):
            return f"<perfkit.Profile: a set of {self.member_count}>"
        return f"<perfkit.Profile {self.facts['name']!r}>"

    @property
    def facts(self) -> dict[str, Any]:
        """Of one profile: name, event_count, unit, cmd, process_id, start_time and so on."""
        return facts_in(Table(make(_abi.Table, "profile_table", self._only, b"facts")))

    @property
    def diagnostics(self) -> list[Diagnostic]:
        """What opening one profile found."""
        return diagnostics_in(Table(make(_abi.Table, "profile_table", self._only, b"diagnostics")))

    def events(self, **settings: Unpack[options.Events]) -> Events:
        """Of one profile. Nothing is read until they are used."""
        return Events(self, checked(settings, options.Events))

    def explain(self, **settings: Unpack[options.Explain]) -> Result:
        """Why the latest recorded build was slow, what to change, and what that saves.

        Its tables are findings, facts, steps, needs, critical_path, dependencies and fresh.
        """
        call = Call(checked(settings, options.Explain))
        return result_of(call, "set_explain", self._set, call.options)

    def summary(self, **settings: Unpack[options.Summarize]) -> Summary:
        call = Call(checked(settings, options.Summarize))
        return Summary(call.make(_abi.Summary, "set_summarize", self._set, call.options))

    def diff(self, change: "Profile", **settings: Unpack[options.SetDiff]) -> Result:
        """What changed from this to `change`. A set may hold repeated runs of each crate."""
        call = Call(checked(settings, options.SetDiff))
        arguments = self._set, expect(change, Profile)._set, call.options
        return result_of(call, "set_diff", *arguments)

    def aggregate(self, **settings: Unpack[options.Aggregate]) -> Result:
        """Medians and spreads over repeated runs."""
        call = Call(checked(settings, options.Aggregate))
        return result_of(call, "set_aggregate", self._set, call.options)

    def call_tree(self, **settings: Unpack[options.Tree]) -> CallTree:
        call = Call(checked(settings, options.Tree))
        handle = call.make(_abi.Tree, "set_tree", self._set, call.options)
        return CallTree(handle, partial(self.call_tree, **lasting(settings)))

    def write_trace(self, to: Output, **settings: Unpack[options.Trace]) -> Result:
        """For Chrome's or Perfetto's viewer. The result's facts count what was kept."""
        call = Call(checked(settings, options.Trace))
        arguments = self._set, call.options, sink_of(to, call)
        return result_of(call, "render_trace", *arguments)

    def write_schedule(
        self, to: Output, *, base: "Profile | None" = None, **settings: Unpack[options.Schedule]
    ) -> Result:
        """HTML, of one profile: which thread worked on which codegen unit, and when."""
        call = Call(checked(settings, options.Schedule))
        profiles = self._only, base and expect(base, Profile)._only
        return result_of(call, "render_schedule", *profiles, call.options, sink_of(to, call))

    def write_report(
        self, to: Output, *, base: "Profile | None" = None, **settings: Unpack[options.Report]
    ) -> Result:
        """HTML: why a build is slow."""
        call = Call(checked(settings, options.Report))
        sets = self._set, base and expect(base, Profile)._set
        return result_of(call, "render_report", *sets, call.options, sink_of(to, call))

    def write_view(
        self,
        view: Literal["crox", "flamegraph", "codegen-schedule"],
        to: Output,
        *,
        base: "Profile | None" = None,
        **settings: Unpack[options.View],
    ) -> Result:
        """For a web server. The result's facts are file_name, content_type and is_download."""
        call = Call(checked(settings, options.View))
        profiles = self._only, base and expect(base, Profile)._only
        arguments = *profiles, encode(view), call.options, sink_of(to, call)
        return result_of(call, "render_view", *arguments)


def _open_one(given: Input, call: Call) -> _abi.Profile:
    if isinstance(given, Data) or is_url(given):
        return call.make(_abi.Profile, "profile_read", source_of(given, call), call.options)
    return call.make(_abi.Profile, "profile_open", encode(given), call.options)


def _open_set(inputs: tuple[Input | Profile, ...], call: Call) -> _abi.Set:
    members = make(_abi.Set, "set_new", call.options)
    for given in inputs:
        if isinstance(given, Profile):
            check("set_add_profile", members, given._only)
        elif isinstance(given, Data) or is_url(given):
            check("set_add_source", members, source_of(given, call))
        else:
            call.run("set_add_path", members, encode(given))
    return members


def open(
    first: Input | Profile, /, *more: Input | Profile, **settings: Unpack[options.Open]
) -> Profile:
    """Opens a self-profile, plain or compressed: a path, an object's URL, or the bytes themselves.

    A folder, or several inputs, make a set. Its members are opened only while they are analysed,
    and a bad one is skipped with a diagnostic.
    """
    if more or isinstance(first, Profile) or (not isinstance(first, Data) and os.path.isdir(first)):
        return open_set(first, *more, **settings)
    call = Call(checked(settings, options.Open))
    return Profile(_open_one(first, call), partial(open, anchored(first), **lasting(settings)))


def open_set(
    first: Input | Profile, /, *more: Input | Profile, **settings: Unpack[options.Open]
) -> Profile:
    """Makes a set even of one input, which may then be a saved summary or aggregate."""
    call = Call(checked(settings, options.Open))
    again = [each if isinstance(each, Profile) else anchored(each) for each in (first, *more)]
    return Profile(_open_set(tuple(again), call), partial(open_set, *again, **lasting(settings)))
