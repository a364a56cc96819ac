"""Measure and speed up compilers: rustc's self-profiles, Valgrind's counts, PGO and BOLT.

>>> import perfkit
>>> profile = perfkit.open("regex-0012345.mm_profdata")
>>> print(profile.summary().select(top=10))
>>> polars.DataFrame(profile.events())

Every object may be shared between threads, and every call releases the GIL.
"""

from . import _library, options, results
from ._backend import StoreBackend
from ._call import CancelToken
from ._costs import Costs, read_costs
from ._errors import (
    CancelledError,
    DataLossError,
    Error,
    FailedPreconditionError,
    InvalidArgumentError,
    NotBuiltInError,
    NotFoundError,
    OutOfMemoryError,
    PermissionDeniedError,
    Remedy,
    ResourceExhaustedError,
    TimedOutError,
    UnavailableError,
)
from ._history import History
from ._library import has_feature
from ._profile import Events, Profile, open, open_set
from ._programs import (
    compare_pgo,
    doctor,
    merge_bolt,
    merge_pgo,
    record,
    run_pipeline,
    run_valgrind,
    show_pgo,
)
from ._regions import region
from ._result import Diagnostic, Result, Summary, read_summary
from ._store import ProfileId, Store, SummaryCache
from ._table import Column, Table
from ._tree import CallTree, read_call_tree

__version__: str = _library.functions["version"]().decode()

__all__ = [
    "CallTree",
    "CancelToken",
    "CancelledError",
    "Column",
    "Costs",
    "DataLossError",
    "Diagnostic",
    "Error",
    "Events",
    "FailedPreconditionError",
    "History",
    "InvalidArgumentError",
    "NotBuiltInError",
    "NotFoundError",
    "OutOfMemoryError",
    "PermissionDeniedError",
    "Profile",
    "ProfileId",
    "Remedy",
    "ResourceExhaustedError",
    "Result",
    "Store",
    "StoreBackend",
    "Summary",
    "SummaryCache",
    "Table",
    "TimedOutError",
    "UnavailableError",
    "compare_pgo",
    "doctor",
    "has_feature",
    "merge_bolt",
    "merge_pgo",
    "open",
    "open_set",
    "options",
    "read_call_tree",
    "read_costs",
    "read_summary",
    "record",
    "region",
    "results",
    "run_pipeline",
    "run_valgrind",
    "show_pgo",
]

# So that tracebacks, help() and pickles name the public place.
for _name in set(__all__) - {"options", "results"}:
    globals()[_name].__module__ = __name__
