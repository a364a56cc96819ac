"""Stores of self-profiles, and the cache of their summaries."""

import builtins
import ctypes
import itertools
import os
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import KW_ONLY, dataclass
from functools import partial
from typing import Any, Literal, Unpack

from . import _abi, options
from ._backend import Bridge, StoreBackend
from ._bytes import Input, Output, anchored_path, bytes_of, sink_of, source_of
from ._call import Call, checked, lasting
from ._errors import Error, InvalidArgumentError, NotFoundError
from ._library import (
    Path,
    array,
    check,
    encode,
    encode_optional,
    exception_from,
    expect,
    lent_bytes,
    make,
    natural,
)
from ._profile import Profile
from ._result import Reopened, Summary, facts_in
from ._table import Table

# get_many holds no more profiles than this at a time.
_LOADED_AT_ONCE = 32


@dataclass(frozen=True)
class ProfileId:
    """Which run of which benchmark a profile belongs to, in rustc-perf's words.

    With a `target` it is in the current layout. Without, it is in the legacy one, where no
    `collection` means the highest that is stored.
    """

    artifact: str
    benchmark: str
    profile: str  # Such as "check".
    scenario: str  # Such as "incr-patched: add fn".
    _: KW_ONLY
    target: str | None = None
    backend: Literal["llvm", "cranelift"] | None = None
    frontend_threads: int | None = None
    collection: int | None = None

    def __post_init__(self) -> None:
        if self.target is None and (self.backend, self.frontend_threads) != (None, None):
            raise InvalidArgumentError("`backend` and `frontend_threads` need a `target`")
        if self.target is not None and self.collection is not None:
            raise InvalidArgumentError("give a `target` or a `collection`, not both")
        _handle_of(self)

    @property
    def key(self) -> str | None:
        """None in the legacy layout without a collection."""
        return _key_of(_handle_of(self)) or None


def _key_of(id: _abi.Id) -> str:
    return os.fsdecode(lent_bytes("id_key", id))


def _handle_of(id: ProfileId | str) -> _abi.Id:
    if isinstance(id, str):
        return make(_abi.Id, "id_from_key", encode(id))
    names = map(encode, (expect(id, ProfileId).artifact, id.benchmark, id.profile, id.scenario))
    if id.target is None:
        collection = -1 if id.collection is None else natural(id.collection, "collection")
        return make(_abi.Id, "id_new_legacy", *names, collection)
    count = -1 if id.frontend_threads is None else natural(id.frontend_threads, "frontend_threads")
    return make(_abi.Id, "id_new", *names, encode(id.target), encode_optional(id.backend), count)


class _StoreCall(Call):
    """Gives an error from a backend the exception that caused it."""

    def __init__(self, store: "Store", settings: Mapping[str, object], allowed: type) -> None:
        super().__init__(checked(settings, allowed))
        self._bridge = store._bridge

    def run(self, name: str, *arguments: object) -> None:
        try:
            super().run(name, *arguments)
        except Error as error:
            self.explain(error)
            raise

    def explain(self, error: Error) -> Error:
        if self._bridge:
            self._bridge.explain(error)
        return error

    def ask(self, name: str, *arguments: object) -> bool:
        answer = ctypes.c_int32()
        self.run(name, *arguments, answer)
        return bool(answer)

    def copy(self, source: _abi.Source, to: Output) -> bool:
        if source:
            self.run("source_write", source, self.options, sink_of(to, self))
        return bool(source)


class Store(Reopened):
    """Profiles by id, and any bytes by key. "Not stored" is None or False, not an exception.

    Wherever a method takes an id, the key from a listing will do too.
    """

    _bridge: Bridge | None = None

    def __init__(self, location: Path, **settings: Unpack[options.Store]) -> None:
        """A folder, or a file://, s3://, gs:// or read-only http(s):// URL. Contacts no host."""
        call = Call(checked(settings, options.Store))
        self._handle = make(_abi.Store, "store_open", encode(location), call.options)
        self._origin = partial(Store, anchored_path(location), **settings)

    @staticmethod
    def from_backend(backend: StoreBackend, name: str = "store") -> "Store":
        """`name` is for messages."""
        if not isinstance(backend, StoreBackend):
            raise TypeError("the backend must derive from perfkit.StoreBackend")
        store = Store.__new__(Store)
        store._bridge = Bridge(backend, name)
        store._handle = store._bridge.store
        store._origin = partial(Store.from_backend, backend, name)
        return store

    def put(self, id: ProfileId | str, profile: Input, **settings: Unpack[options.Load]) -> None:
        """Replaces any profile with that id. Anything but a whole profile is refused."""
        call = _StoreCall(self, settings, options.Load)
        call.run("store_put", self._handle, _handle_of(id), source_of(profile, call), call.options)

    def get(self, id: ProfileId | str, **settings: Unpack[options.Load]) -> Profile | None:
        call = _StoreCall(self, settings, options.Load)
        handle = call.make(_abi.Profile, "store_get", self._handle, _handle_of(id), call.options)
        return Profile(handle, partial(self._reopen, id, **lasting(settings))) if handle else None

    def _reopen(self, id: ProfileId | str, **settings: Unpack[options.Load]) -> Profile:
        if (profile := self.get(id, **settings)) is None:
            raise NotFoundError(f"{id} is not stored here, so it cannot be unpickled")
        return profile

    def download(self, id: ProfileId | str, to: Output, **settings: Unpack[options.Load]) -> bool:
        """Writes the bytes that rustc wrote."""
        call = _StoreCall(self, settings, options.Load)
        raw = call.make(_abi.Source, "store_get_raw", self._handle, _handle_of(id), call.options)
        return call.copy(raw, to)

    def remove(self, id: ProfileId | str, **settings: Unpack[options.Monitor]) -> bool:
        call = _StoreCall(self, settings, options.Monitor)
        return call.ask("store_remove", self._handle, _handle_of(id), call.options)

    def list(
        self,
        *,
        artifact: str | None = None,
        benchmark: str | None = None,
        **settings: Unpack[options.Monitor],
    ) -> Table:
        """One row per profile: its key, its size and the parts of its id."""
        call = _StoreCall(self, settings, options.Monitor)
        filters = encode_optional(artifact), encode_optional(benchmark)
        return Table(call.make(_abi.Table, "store_list", self._handle, *filters, call.options))

    def put_many(
        self, files: Iterable[tuple[ProfileId | str, Path]], **settings: Unpack[options.Load]
    ) -> builtins.list[str | Error]:
        """Stores several files at once. Gives for each its key, or the error that kept it out."""
        call = _StoreCall(self, settings, options.Load)
        pairs = [(_handle_of(id), encode(path)) for id, path in files]
        ids = array(_abi.Id, [id for id, _ in pairs])
        paths = array(ctypes.c_char_p, [path for _, path in pairs])
        failures = (_abi.Error * len(pairs))()
        call.run("store_put_many", self._handle, ids, paths, len(pairs), call.options, failures)
        # Each item that is taken from the array frees its error, so take each once.
        return [
            call.explain(exception_from(failure)) if failure else _key_of(id)
            for (id, _), failure in zip(pairs, failures, strict=True)
        ]

    def get_many(
        self, ids: Iterable[ProfileId | str], **settings: Unpack[options.Load]
    ) -> Iterator[Profile | Error | None]:
        """Loads several at once. Gives for each id in order what `get` would return or raise."""
        rest = iter(ids)
        while some := builtins.list(itertools.islice(rest, _LOADED_AT_ONCE)):
            yield from self._load(some, settings)

    def _load(
        self, ids: builtins.list[ProfileId | str], settings: options.Load
    ) -> builtins.list[Profile | Error | None]:
        call = _StoreCall(self, settings, options.Load)
        again = {name: each for name, each in lasting(settings).items() if name != "threads"}
        loaded: builtins.list[Profile | Error | None] = []

        def take(index: int, profile: int | None, error: int | None) -> None:
            if profile:
                loaded.append(
                    Profile(_abi.Profile(profile), partial(self._reopen, ids[index], **again))
                )
            else:
                loaded.append(call.explain(exception_from(_abi.Error(error))) if error else None)

        handles = [_handle_of(id) for id in ids]
        arguments = self._handle, array(_abi.Id, handles), len(ids), call.options
        call.run("store_get_many", *arguments, call.callback(_abi.TAKE_FN, take), None)
        # The callback and the call refer to each other, which must not keep the profiles.
        taken, loaded = loaded, []
        return taken

    def put_object(self, key: str, data: Input, **settings: Unpack[options.Load]) -> None:
        """Stores the bytes, or a file's bytes, as they are."""
        call = _StoreCall(self, settings, options.Load)
        call.run("store_put_object", self._handle, encode(key), source_of(data, call), call.options)

    def get_object(self, key: str, **settings: Unpack[options.Load]) -> bytes | None:
        source = self._object(key, _StoreCall(self, settings, options.Load))
        return bytes_of(source) if source else None

    def download_object(self, key: str, to: Output, **settings: Unpack[options.Load]) -> bool:
        call = _StoreCall(self, settings, options.Load)
        return call.copy(self._object(key, call), to)

    def _object(self, key: str, call: Call) -> _abi.Source:
        return call.make(_abi.Source, "store_get_object", self._handle, encode(key), call.options)

    def has_object(self, key: str, **settings: Unpack[options.Monitor]) -> bool:
        call = _StoreCall(self, settings, options.Monitor)
        return call.ask("store_has_object", self._handle, encode(key), call.options)

    def remove_object(self, key: str, **settings: Unpack[options.Monitor]) -> None:
        call = _StoreCall(self, settings, options.Monitor)
        call.run("store_remove_object", self._handle, encode(key), call.options)

    def list_objects(self, prefix: str = "", **settings: Unpack[options.Monitor]) -> Table:
        """key and size, sorted by key."""
        call = _StoreCall(self, settings, options.Monitor)
        arguments = self._handle, encode(prefix), call.options
        return Table(call.make(_abi.Table, "store_list_objects", *arguments))


class SummaryCache(Reopened):
    """Keeps the summaries of the `capacity` profiles of a store that were asked for last."""

    def __init__(self, store: Store, capacity: int, **settings: Unpack[options.Read]) -> None:
        self._store = expect(store, Store)
        call = Call(checked(settings, options.Read))
        arguments = store._handle, natural(capacity, "capacity"), call.options
        self._handle = make(_abi.Cache, "cache_new", *arguments)
        self._origin = partial(SummaryCache, store, capacity, **settings)

    def get(self, id: ProfileId | str, **settings: Unpack[options.Monitor]) -> Summary | None:
        """Concurrent calls for one id share one load."""
        call = _StoreCall(self._store, settings, options.Monitor)
        handle = call.make(_abi.Summary, "cache_get", self._handle, _handle_of(id), call.options)
        return Summary(handle) if handle else None

    def forget(self, id: ProfileId | str) -> None:
        check("cache_forget", self._handle, _handle_of(id))

    @property
    def facts(self) -> dict[str, Any]:
        """hits, misses and entries."""
        return facts_in(Table(make(_abi.Table, "cache_table", self._handle, b"facts")))
