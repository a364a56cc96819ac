"""A store that keeps its objects wherever the caller's code puts them."""

import abc
import collections
import ctypes
from collections.abc import Callable, Iterable
from typing import Any

from . import _abi
from ._bytes import Data, bytes_of
from ._errors import Error, FailedPreconditionError, status_of
from ._library import check, encode, functions, make, natural


class StoreBackend(abc.ABC):
    """Objects by key, for `Store.from_backend`. Methods may run on any thread, several at once.

    An exception fails the store's call, with an Error whose __cause__ it is.
    """

    @abc.abstractmethod
    def get(self, key: str) -> Data | None:
        """None for "not stored"."""

    def exists(self, key: str) -> bool:
        return self.get(key) is not None

    def put(self, key: str, data: bytes) -> None:
        """Stores the object whole, or not at all."""
        raise FailedPreconditionError("the backend does not define `put`")

    def list(self, prefix: str) -> Iterable[tuple[str, int]]:
        """The key and size of each object whose key starts with `prefix`, in any order."""
        raise FailedPreconditionError("the backend does not define `list`")

    def remove(self, key: str) -> None:
        """Removing what is not stored succeeds."""
        raise FailedPreconditionError("the backend does not define `remove`")


def _give_away(handle: _abi.Handle) -> int | None:
    address, handle.value = handle.value, None
    return address


class Bridge:
    """A backend as the library's callbacks. It must outlive the store's handle's use."""

    def __init__(self, backend: StoreBackend, name: str) -> None:
        # The library passes on only a message, by which `explain` finds the exception again.
        self._failures: collections.deque[tuple[str, BaseException]] = collections.deque(maxlen=64)

        def put(key: str, source: int) -> None:
            backend.put(key, bytes_of(source))

        def get(key: str, source: Any) -> None:
            if (found := backend.get(key)) is not None:
                data = memoryview(found).tobytes()
                source[0] = _give_away(
                    make(_abi.Source, "source_from_bytes", data, len(data), encode(key))
                )

        def exists(key: str, answer: Any) -> None:
            answer[0] = bool(backend.exists(key))

        def list_(prefix: str, listing: int) -> None:
            for key, size in backend.list(prefix):
                check("listing_add", listing, encode(key), natural(size, "size"))

        self._callbacks = _abi.StoreCallbacks(
            size=ctypes.sizeof(_abi.StoreCallbacks),
            put=_abi.PUT_FN(self._guarded(put)),
            get=_abi.GET_FN(self._guarded(get)),
            exists=_abi.EXISTS_FN(self._guarded(exists)),
            list=_abi.LIST_FN(self._guarded(list_)),
            remove=_abi.REMOVE_FN(self._guarded(backend.remove)),
        )
        self.store = make(_abi.Store, "store_from_callbacks", encode(name), self._callbacks)

    def _guarded(self, function: Callable[..., None]) -> Callable[..., int]:
        failures = self._failures

        def guarded(_context: object, key: bytes, *arguments: Any) -> int:
            *arguments_before_error, error = arguments
            try:
                function(key.decode(errors="surrogateescape"), *arguments_before_error)
            except BaseException as exception:
                status, message = status_of(exception), repr(exception)
                failures.append((message, exception))
                text = message.encode(errors="backslashreplace")
                error[0] = _give_away(functions["error_new"](status, text))
                return status
            return _abi.STATUSES["ok"]

        return guarded

    def explain(self, error: Error) -> None:
        for message, exception in reversed(self._failures.copy()):
            if message in str(error):
                error.__cause__ = exception
                return
