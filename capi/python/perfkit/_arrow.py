"""Arrow C streams in capsules, as Arrow's PyCapsule interface wants them.

A capsule's destructor can run while an exception is pending, and one written with ctypes would
lose that exception. So these have none: they are listed here, and released once only the list holds
them.
"""

import ctypes
import sys
import threading

from . import _abi
from ._library import check

_NAME = b"arrow_array_stream"
_new_capsule = ctypes.PYFUNCTYPE(
    ctypes.py_object, ctypes.c_void_p, ctypes.c_char_p, ctypes.c_void_p
)(("PyCapsule_New", ctypes.pythonapi))


class _Export:
    def __init__(self) -> None:
        self.stream = _abi.ArrowArrayStream()
        self.capsule: object = _new_capsule(ctypes.addressof(self.stream), _NAME, None)
        self._holders_when_unused = self._holders()

    def _holders(self) -> int:
        return sys.getrefcount(self.capsule)

    def is_unused(self) -> bool:
        return self._holders() <= self._holders_when_unused


_exports: set[_Export] = set()
_sweeping = threading.Lock()


def release_unused() -> None:
    if not _sweeping.acquire(blocking=False):
        return
    try:
        for each in _exports.copy():
            if each.is_unused():
                _exports.remove(each)
                if each.stream.release:  # Null if a consumer has moved the stream out.
                    each.stream.release(ctypes.addressof(each.stream))
    finally:
        _sweeping.release()


def export(name: str, *arguments: object) -> object:
    """A capsule of the stream that the library's function fills."""
    release_unused()
    made = _Export()
    capsule = made.capsule
    _exports.add(made)
    check(name, *arguments, made.stream)
    return capsule
