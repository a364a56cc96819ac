"""Call trees, from self-profiles and from simulated counts alike."""

from collections.abc import Callable
from functools import partial
from typing import Unpack

from . import _abi, options
from ._bytes import Input, Output, anchored, paths_and_sources, sink_of
from ._call import Call, checked, lasting
from ._library import expect, make
from ._result import Diagnostic, Reopened, diagnostics_in
from ._table import Table


class CallTree(Reopened):
    """Stacks and their costs."""

    def __init__(self, handle: _abi.Tree, origin: Callable[[], object]) -> None:
        self._handle, self._origin = handle, origin

    @property
    def rows(self) -> Table:
        """name, parent, self and inclusive. Row 0 is the root, and a row follows its parent."""
        return Table(make(_abi.Table, "tree_table", self._handle, b"rows"))

    @property
    def diagnostics(self) -> list[Diagnostic]:
        return diagnostics_in(Table(make(_abi.Table, "tree_table", self._handle, b"diagnostics")))

    def write_folded(self, to: Output, **settings: Unpack[options.Folded]) -> None:
        call = Call(checked(settings, options.Folded))
        call.run("render_folded", self._handle, call.options, sink_of(to, call))

    def write_flame_graph(
        self, to: Output, *, base: "CallTree | None" = None, **settings: Unpack[options.FlameGraph]
    ) -> None:
        """SVG, coloured by the change from `base` if there is one."""
        call = Call(checked(settings, options.FlameGraph))
        before = None if base is None else expect(base, CallTree)._handle
        call.run("render_flame_graph", self._handle, before, call.options, sink_of(to, call))


def read_call_tree(first: Input, /, *more: Input, **settings: Unpack[options.ReadTree]) -> CallTree:
    """From files or folders that are all self-profiles, or all Callgrind's output."""
    call = Call(checked(settings, options.ReadTree))
    inputs = [first, *more]
    handle = call.make(_abi.Tree, "tree_read", *paths_and_sources(inputs, call), call.options)
    return CallTree(handle, partial(read_call_tree, *map(anchored, inputs), **lasting(settings)))
