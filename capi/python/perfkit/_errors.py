"""One exception for each status of the library."""

from typing import NamedTuple

from . import _abi


class Remedy(NamedTuple):
    """A keyword argument that an error's message names, and that can get past the error."""

    keyword: str
    value: str
    """Such as "item", "false", or "unpacked_bytes=N", where capitals stand for the caller's own
    value. Empty if it is the caller's to choose, or a flag to turn on."""


class Error(Exception):
    """Any failure that the library reports."""

    path: str | None = None
    """The input that is at fault."""
    offset: int | None = None
    line: int | None = None
    reason: str | None = None
    """Why a run under Valgrind failed, such as "benchmark_exited"."""
    reason_number: int | None = None
    """The benchmark's exit code or signal."""
    remedies: tuple[Remedy, ...] = ()


class InvalidArgumentError(Error, ValueError):
    """The call makes no sense."""


class NotFoundError(Error, FileNotFoundError):
    """A file or program is not there."""


class DataLossError(Error):
    """An input is damaged, cut off or of another format."""


class FailedPreconditionError(Error):
    """The input is sound, but the job cannot be done with it."""


class ResourceExhaustedError(Error):
    """An input is past a limit, or the disk is full."""


class CancelledError(Error):
    """The call's token was cancelled."""


class PermissionDeniedError(Error, PermissionError):
    """The system or a store refused."""


class UnavailableError(Error, ConnectionError):
    """Trying again later may work."""


class TimedOutError(Error, TimeoutError):
    """A program or a request took too long."""


class NotBuiltInError(Error):
    """The library was built without the part. See `has_feature`."""


class OutOfMemoryError(Error, MemoryError):
    """The library could not allocate."""


_TYPES: dict[str, type[Error]] = {
    "invalid_argument": InvalidArgumentError,
    "not_found": NotFoundError,
    "data_loss": DataLossError,
    "failed_precondition": FailedPreconditionError,
    "resource_exhausted": ResourceExhaustedError,
    "cancelled": CancelledError,
    "permission_denied": PermissionDeniedError,
    "unavailable": UnavailableError,
    "timed_out": TimedOutError,
    "not_built_in": NotBuiltInError,
    "out_of_memory": OutOfMemoryError,
}
_BY_STATUS = {_abi.STATUSES[name]: kind for name, kind in _TYPES.items()}


def type_of(status: int) -> type[Error]:
    return _BY_STATUS.get(status, Error)


def status_of(exception: BaseException) -> int:
    """A built-in exception, such as PermissionError, counts as the one that derives from it."""
    for status, kind in _BY_STATUS.items():
        if isinstance(exception, (kind, *kind.__bases__[1:])):
            return status
    return _abi.STATUSES["failed"]
