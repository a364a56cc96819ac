"""Simulated counts from Callgrind and Cachegrind."""

from collections.abc import Callable
from functools import partial
from typing import Unpack

from . import _abi, options
from ._bytes import Input, anchored, paths_and_sources
from ._call import Call, checked, lasting
from ._library import expect
from ._result import Reopened, Result, _View, result_of
from ._tree import CallTree


class Costs(Reopened, _View):
    """What each function cost."""

    def __init__(self, handle: _abi.Costs, origin: Callable[[], object]) -> None:
        super().__init__(handle, ("rows", "totals", "regions", "diagnostics"), {})
        self._origin = origin

    @property
    def totals(self) -> dict[str, int]:
        """By event, such as "Ir"."""
        return {row["event"]: row["total"] for row in self.table("totals")}

    def select(self, **settings: Unpack[options.CostRows]) -> Result:
        """The rows for another event, in another order, or only the costliest."""
        return _View(self._handle, self.table_names, checked(settings, options.CostRows))

    def compare(self, change: "Costs", **settings: Unpack[options.Gates]) -> Result:
        """The functions that moved most from here to `change`, and the gates' `verdict`."""
        call = Call(checked(settings, options.Gates))
        arguments = self._handle, expect(change, Costs)._handle, call.options
        return result_of(call, "costs_compare", *arguments)

    def call_tree(self, **settings: Unpack[options.CostTree]) -> CallTree:
        """Stacks, as far as the counts let them be estimated."""
        call = Call(checked(settings, options.CostTree))
        handle = call.make(_abi.Tree, "costs_tree", self._handle, call.options)
        return CallTree(handle, partial(self.call_tree, **lasting(settings)))


def read_costs(first: Input, /, *more: Input, **settings: Unpack[options.Open]) -> Costs:
    """Reads Callgrind's and Cachegrind's files, or folders of them. Needs no Valgrind."""
    call = Call(checked(settings, options.Open))
    inputs = [first, *more]
    handle = call.make(_abi.Costs, "costs_read", *paths_and_sources(inputs, call), call.options)
    return Costs(handle, partial(read_costs, *map(anchored, inputs), **lasting(settings)))
