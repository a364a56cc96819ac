"""Marks for `perfkit valgrind run --regions`."""

from contextlib import AbstractContextManager

from ._library import encode, functions


class _Region(AbstractContextManager[None]):
    """A class, since a generator's machinery would be counted with the region."""

    def __init__(self, name: str) -> None:
        self._name, self._end = encode(name), functions["mark_end"]

    def __enter__(self) -> None:
        functions["mark_begin"]()

    def __exit__(self, *_: object) -> None:
        self._end(self._name)


def region(name: str) -> AbstractContextManager[None]:
    """Counts the body of a `with` block under that name. Outside Valgrind it does nothing.

    Regions must not nest or overlap, in any thread. Those of one name add up.
    """
    return _Region(name)
