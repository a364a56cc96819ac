# Generated from perfkit.h and capi/options.toml by `./dev generate`. Do not edit.
"""The declarations of perfkit/perfkit.h, without their prefix."""

import ctypes as c
from collections.abc import Callable
from ctypes import POINTER as P
from typing import Any, ClassVar, Literal

# fmt: off


class Handle(c.c_void_p):
    """Frees what it points to when it is collected. What is only lent stays a plain address."""

    free: ClassVar[Callable[["Handle"], None]]

    def __del__(self) -> None:
        type(self).free(self)


class Cache(Handle): ...
class Costs(Handle): ...
class Error(Handle): ...
class Events(Handle): ...
class Id(Handle): ...
class Options(Handle): ...
class Profile(Handle): ...
class Result(Handle): ...
class Set(Handle): ...
class Sink(Handle): ...
class Source(Handle): ...
class Store(Handle): ...
class Summary(Handle): ...
class Table(Handle): ...
class Token(Handle): ...
class Tree(Handle): ...


LentText = P(c.c_char)  # Has a length, and may hold a NUL.
DESTROY_FN = c.CFUNCTYPE(None, c.c_void_p)
PROGRESS_FN = c.CFUNCTYPE(c.c_int32, c.c_void_p, c.c_char_p, c.c_uint64, c.c_uint64)
OUTPUT_FN = c.CFUNCTYPE(c.c_int32, c.c_void_p, c.c_int32, c.c_void_p, c.c_size_t)
WRITE_FN = c.CFUNCTYPE(c.c_int32, c.c_void_p, c.c_void_p, c.c_size_t)
TAKE_FN = c.CFUNCTYPE(c.c_int32, c.c_void_p, c.c_size_t, c.c_void_p, c.c_void_p)


class Column(c.Structure):
    _fields_ = (
        ("size", c.c_size_t),
        ("key", c.c_char_p),
        ("heading", c.c_char_p),
        ("unit", c.c_char_p),
        ("integers", P(c.c_int64)),
        ("reals", P(c.c_double)),
        ("missing", P(c.c_uint8)),
        ("texts", P(LentText)),
        ("text_lengths", P(c.c_size_t)),
        ("text_count", c.c_size_t),
        ("measure", c.c_int32),
        ("is_change", c.c_int32),
    )


PUT_FN = c.CFUNCTYPE(c.c_int32, c.c_void_p, c.c_char_p, c.c_void_p, P(c.c_void_p))
GET_FN = c.CFUNCTYPE(c.c_int32, c.c_void_p, c.c_char_p, P(c.c_void_p), P(c.c_void_p))
EXISTS_FN = c.CFUNCTYPE(c.c_int32, c.c_void_p, c.c_char_p, P(c.c_int32), P(c.c_void_p))
LIST_FN = c.CFUNCTYPE(c.c_int32, c.c_void_p, c.c_char_p, c.c_void_p, P(c.c_void_p))
REMOVE_FN = c.CFUNCTYPE(c.c_int32, c.c_void_p, c.c_char_p, P(c.c_void_p))


class StoreCallbacks(c.Structure):
    _fields_ = (
        ("size", c.c_size_t),
        ("context", c.c_void_p),
        ("destroy", DESTROY_FN),
        ("put", PUT_FN),
        ("get", GET_FN),
        ("exists", EXISTS_FN),
        ("list", LIST_FN),
        ("remove", REMOVE_FN),
    )


GET_SCHEMA_FN = c.CFUNCTYPE(c.c_int, c.c_void_p, c.c_void_p)
GET_NEXT_FN = c.CFUNCTYPE(c.c_int, c.c_void_p, c.c_void_p)
GET_LAST_ERROR_FN = c.CFUNCTYPE(c.c_char_p, c.c_void_p)
RELEASE_FN = c.CFUNCTYPE(None, c.c_void_p)


class ArrowArrayStream(c.Structure):
    _fields_ = (
        ("get_schema", GET_SCHEMA_FN),
        ("get_next", GET_NEXT_FN),
        ("get_last_error", GET_LAST_ERROR_FN),
        ("release", RELEASE_FN),
        ("private_data", c.c_void_p),
    )


FORMATS = {"text": 0, "markdown": 1, "csv": 2, "json": 3}
MEASURES = {"text": 0, "id": 1, "count": 2, "nanoseconds": 3, "bytes": 4, "percent": 5, "real": 6}
REMEDIES = {"none": 0, "advice": 1, "setting": 2, "name": 3, "turned_off": 4, "open_as_set": 5}
STATUSES = {
    "ok": 0,
    "failed": 1,
    "invalid_argument": 2,
    "not_found": 3,
    "data_loss": 4,
    "failed_precondition": 5,
    "resource_exhausted": 6,
    "cancelled": 7,
    "permission_denied": 8,
    "unavailable": 9,
    "timed_out": 10,
    "not_built_in": 11,
    "out_of_memory": 12,
}

Grouping = Literal[
    "label",
    "item",
    "module",
    "crate",
    "thread",
    "macro",
    "generic",
    "header",
    "template",
    "file",
]
TraceFormat = Literal["chrome", "perfetto"]
ValgrindTool = Literal["callgrind", "cachegrind", "tracegrind"]
ValgrindPreset = Literal["repeatable", "codspeed"]
LogGroups = Literal["none", "github", "gitlab", "azure"]
ExportFormat = Literal["arrow", "bencher"]
Stage = Literal[
    "train",
    "optimize",
    "benchmark_baseline",
    "benchmark_optimized",
    "publish_profiles",
    "publish_benchmarks",
]

# By keyword: the number, and the type in capi/options.toml.
OPTIONS = {
    "recover": (100, "flag"),
    "limits": (101, "pairs"),
    "temporary_directory": (102, "path"),
    "by": (200, "word"),
    "threads": (201, "integer"),
    "exclude": (202, "list"),
    "fail_above": (203, "real"),
    "metric": (204, "real"),
    "separate_runs": (205, "flag"),
    "own": (206, "flag"),
    "crates": (207, "list"),
    "top": (300, "integer"),
    "percent_above": (301, "real"),
    "event": (302, "text"),
    "by_inclusive": (303, "flag"),
    "by_cpu_time": (304, "flag"),
    "width": (400, "integer"),
    "colour": (401, "flag"),
    "thread_id": (500, "integer"),
    "nesting": (501, "flag"),
    "arguments": (502, "flag"),
    "batch_rows": (503, "integer"),
    "title": (600, "text"),
    "format": (601, "word"),
    "minimum_duration": (602, "integer"),
    "collapse_threads": (603, "flag"),
    "max_size": (604, "integer"),
    "max_stacks": (605, "integer"),
    "max_frames": (606, "integer"),
    "max_nodes": (607, "integer"),
    "force_width": (608, "integer"),
    "query": (609, "pairs"),
    "from_environment": (700, "flag"),
    "endpoint": (701, "text"),
    "region": (702, "text"),
    "path_style": (703, "flag"),
    "access_key_id": (704, "text"),
    "secret_access_key": (705, "text"),
    "session_token": (706, "text"),
    "storage_class": (707, "text"),
    "part_bytes": (708, "integer"),
    "ca_bundle": (709, "path"),
    "proxy": (710, "text"),
    "no_proxy": (711, "text"),
    "network_timeout": (712, "duration"),
    "attempts": (713, "integer"),
    "retry_delay": (714, "duration"),
    "compress_local": (715, "flag"),
    "public_read": (716, "flag"),
    "bearer_token": (717, "text"),
    "anonymous": (718, "flag"),
    "inherit_environment": (800, "flag"),
    "environment": (801, "pairs"),
    "working_directory": (802, "path"),
    "timeout": (803, "duration"),
    "stdin": (804, "path"),
    "items": (900, "flag"),
    "shell_text": (1000, "text"),
    "valgrind": (1001, "path"),
    "tool": (1002, "word"),
    "preset": (1003, "word"),
    "valgrind_flags": (1004, "list"),
    "regions": (1005, "flag"),
    "simulate_caches": (1006, "flag"),
    "passed_variables": (1007, "list"),
    "extra_path": (1008, "list"),
    "skipped_children": (1009, "list"),
    "repeats": (1010, "integer"),
    "percent_gates": (1100, "list"),
    "count_gates": (1101, "list"),
    "require_verdict": (1102, "flag"),
    "removed": (1103, "list"),
    "prefixes": (1200, "list"),
    "skip_bad": (1201, "flag"),
    "delete_inputs": (1202, "flag"),
    "native": (1203, "flag"),
    "merge_tool": (1204, "path"),
    "merge_arguments": (1205, "list"),
    "compiler": (1206, "path"),
    "training": (1207, "list"),
    "fold_above_bytes": (1208, "integer"),
    "program": (1209, "path"),
    "llvm_bolt": (1210, "path"),
    "max_stale": (1211, "real"),
    "stages": (1300, "list"),
    "variables": (1301, "pairs"),
    "dry_run": (1302, "flag"),
    "restart": (1303, "flag"),
    "log_groups": (1304, "word"),
    "cores": (1400, "integer"),
    "what_if": (1401, "pairs"),
    "without": (1402, "list"),
    "touch": (1403, "list"),
    "clean": (1404, "flag"),
    "commit": (1500, "text"),
    "parents": (1501, "list"),
    "repository": (1502, "path"),
    "name": (1503, "text"),
    "machine": (1504, "text"),
    "toolchain": (1505, "text"),
    "more_is_better": (1506, "list"),
    "branch": (1507, "text"),
    "time": (1508, "integer"),
    "base": (1509, "text"),
    "series": (1510, "list"),
    "measures": (1511, "list"),
    "last": (1512, "integer"),
    "least_percent": (1513, "real"),
    "explained": (1514, "integer"),
    "keep": (1515, "integer"),
    "export_format": (1516, "word"),
}

# The type of the result comes first.
FUNCTIONS: dict[str, list[Any]] = {
    "version": [c.c_char_p],
    "has_feature": [c.c_int32, c.c_char_p],
    "error_new": [Error, c.c_int32, c.c_char_p],
    "error_free": [None, Error],
    "error_status": [c.c_int32, Error],
    "error_message": [LentText, Error, P(c.c_size_t)],
    "error_path": [LentText, Error, P(c.c_size_t)],
    "error_offset": [c.c_int64, Error],
    "error_line": [c.c_int64, Error],
    "error_reason": [LentText, Error, P(c.c_size_t)],
    "error_reason_number": [c.c_int32, Error],
    "error_remedy_form": [c.c_int32, Error, c.c_size_t],
    "error_remedy_option": [c.c_int32, Error, c.c_size_t],
    "error_remedy_value": [LentText, Error, c.c_size_t, P(c.c_size_t)],
    "error_prose": [LentText, Error, c.c_size_t, P(c.c_size_t)],
    "token_new": [c.c_int32, P(Token), P(Error)],
    "token_free": [None, Token],
    "token_cancel": [None, Token],
    "options_new": [c.c_int32, P(Options), P(Error)],
    "options_free": [None, Options],
    "options_set_flag": [c.c_int32, Options, c.c_int32, c.c_int32, P(Error)],
    "options_set_integer": [c.c_int32, Options, c.c_int32, c.c_int64, P(Error)],
    "options_set_real": [c.c_int32, Options, c.c_int32, c.c_double, P(Error)],
    "options_set_text": [c.c_int32, Options, c.c_int32, c.c_char_p, P(Error)],
    "options_add_text": [c.c_int32, Options, c.c_int32, c.c_char_p, P(Error)],
    "options_set_token": [c.c_int32, Options, Token, P(Error)],
    "options_set_progress": [c.c_int32, Options, PROGRESS_FN, c.c_void_p, DESTROY_FN, P(Error)],
    "options_set_output": [c.c_int32, Options, OUTPUT_FN, c.c_void_p, DESTROY_FN, P(Error)],
    "source_open": [c.c_int32, c.c_char_p, Options, P(Source), P(Error)],
    "source_from_bytes": [c.c_int32, c.c_void_p, c.c_size_t, c.c_char_p, P(Source), P(Error)],
    "source_free": [None, Source],
    "source_size": [c.c_uint64, Source],
    "source_read": [c.c_int32, Source, c.c_uint64, c.c_void_p, c.c_size_t, P(Error)],
    "source_write": [c.c_int32, Source, Options, Sink, P(Error)],
    "sink_to_file": [c.c_int32, c.c_char_p, P(Sink), P(Error)],
    "sink_to_memory": [c.c_int32, P(Sink), P(Error)],
    "sink_to_callback": [c.c_int32, WRITE_FN, c.c_void_p, DESTROY_FN, P(Sink), P(Error)],
    "sink_free": [None, Sink],
    "sink_bytes": [LentText, Sink, P(c.c_size_t)],
    "table_new": [c.c_int32, P(P(Column)), c.c_size_t, c.c_size_t, P(Table), P(Error)],
    "table_free": [None, Table],
    "table_row_count": [c.c_size_t, Table],
    "table_column_count": [c.c_size_t, Table],
    "table_column": [c.c_int32, Table, c.c_size_t, P(Column), P(Error)],
    "table_integer": [c.c_int32, Table, c.c_char_p, c.c_size_t, P(c.c_int64), P(Error)],
    "table_real": [c.c_int32, Table, c.c_char_p, c.c_size_t, P(c.c_double), P(Error)],
    "table_text": [c.c_int32, Table, c.c_char_p, c.c_size_t, P(LentText), P(c.c_size_t), P(Error)],
    "table_write": [c.c_int32, Table, c.c_int32, Options, Sink, P(Error)],
    "table_export": [c.c_int32, Table, P(ArrowArrayStream), P(Error)],
    "result_free": [None, Result],
    "result_tripped": [c.c_int32, Result],
    "result_verdict": [LentText, Result, P(c.c_size_t)],
    "result_table_name": [LentText, Result, c.c_size_t, P(c.c_size_t)],
    "result_table": [c.c_int32, Result, c.c_char_p, P(Table), P(Error)],
    "result_write": [c.c_int32, Result, c.c_int32, Options, Sink, P(Error)],
    "profile_open": [c.c_int32, c.c_char_p, Options, P(Profile), P(Error)],
    "profile_read": [c.c_int32, Source, Options, P(Profile), P(Error)],
    "profile_free": [None, Profile],
    "profile_table": [c.c_int32, Profile, c.c_char_p, P(Table), P(Error)],
    "events_open": [c.c_int32, Profile, Options, P(Events), P(Error)],
    "events_free": [None, Events],
    "events_next": [c.c_int32, Events, P(Table), P(Error)],
    "events_table": [c.c_int32, Events, c.c_char_p, P(Table), P(Error)],
    "profile_export_events": [c.c_int32, Profile, Options, P(ArrowArrayStream), P(Error)],
    "set_new": [c.c_int32, Options, P(Set), P(Error)],
    "set_open": [c.c_int32, c.c_char_p, Options, P(Set), P(Error)],
    "set_free": [None, Set],
    "set_add_path": [c.c_int32, Set, c.c_char_p, P(Error)],
    "set_add_source": [c.c_int32, Set, Source, P(Error)],
    "set_add_profile": [c.c_int32, Set, Profile, P(Error)],
    "set_size": [c.c_size_t, Set],
    "set_profile": [c.c_int32, Set, c.c_size_t, Options, P(Profile), P(Error)],
    "set_summarize": [c.c_int32, Set, Options, P(Summary), P(Error)],
    "summary_read": [c.c_int32, Source, Options, P(Summary), P(Error)],
    "summary_free": [None, Summary],
    "summary_table": [c.c_int32, Summary, c.c_char_p, Options, P(Table), P(Error)],
    "summary_write": [c.c_int32, Summary, c.c_int32, Options, Sink, P(Error)],
    "summary_write_site_json": [c.c_int32, Summary, Options, Sink, P(Error)],
    "summary_site": [c.c_int32, Summary, Options, P(Result), P(Error)],
    "summary_diff": [c.c_int32, Summary, Summary, Options, P(Result), P(Error)],
    "set_diff": [c.c_int32, Set, Set, Options, P(Result), P(Error)],
    "set_aggregate": [c.c_int32, Set, Options, P(Result), P(Error)],
    "set_explain": [c.c_int32, Set, Options, P(Result), P(Error)],
    "set_tree": [c.c_int32, Set, Options, P(Tree), P(Error)],
    "costs_tree": [c.c_int32, Costs, Options, P(Tree), P(Error)],
    "tree_read": [
        c.c_int32,
        P(c.c_char_p),
        c.c_size_t,
        P(Source),
        c.c_size_t,
        Options,
        P(Tree),
        P(Error),
    ],
    "tree_free": [None, Tree],
    "tree_table": [c.c_int32, Tree, c.c_char_p, P(Table), P(Error)],
    "render_folded": [c.c_int32, Tree, Options, Sink, P(Error)],
    "render_flame_graph": [c.c_int32, Tree, Tree, Options, Sink, P(Error)],
    "render_trace": [c.c_int32, Set, Options, Sink, P(Result), P(Error)],
    "render_schedule": [c.c_int32, Profile, Profile, Options, Sink, P(Result), P(Error)],
    "render_report": [c.c_int32, Set, Set, Options, Sink, P(Result), P(Error)],
    "render_view": [c.c_int32, Profile, Profile, c.c_char_p, Options, Sink, P(Result), P(Error)],
    "id_new": [
        c.c_int32,
        c.c_char_p,
        c.c_char_p,
        c.c_char_p,
        c.c_char_p,
        c.c_char_p,
        c.c_char_p,
        c.c_int64,
        P(Id),
        P(Error),
    ],
    "id_new_legacy": [
        c.c_int32,
        c.c_char_p,
        c.c_char_p,
        c.c_char_p,
        c.c_char_p,
        c.c_int64,
        P(Id),
        P(Error),
    ],
    "id_from_key": [c.c_int32, c.c_char_p, P(Id), P(Error)],
    "id_free": [None, Id],
    "id_key": [LentText, Id, P(c.c_size_t)],
    "store_open": [c.c_int32, c.c_char_p, Options, P(Store), P(Error)],
    "store_from_callbacks": [c.c_int32, c.c_char_p, P(StoreCallbacks), P(Store), P(Error)],
    "listing_add": [c.c_int32, c.c_void_p, c.c_char_p, c.c_uint64, P(Error)],
    "store_free": [None, Store],
    "store_put": [c.c_int32, Store, Id, Source, Options, P(Error)],
    "store_get": [c.c_int32, Store, Id, Options, P(Profile), P(Error)],
    "store_get_raw": [c.c_int32, Store, Id, Options, P(Source), P(Error)],
    "store_remove": [c.c_int32, Store, Id, Options, P(c.c_int32), P(Error)],
    "store_list": [c.c_int32, Store, c.c_char_p, c.c_char_p, Options, P(Table), P(Error)],
    "store_put_many": [
        c.c_int32,
        Store,
        P(Id),
        P(c.c_char_p),
        c.c_size_t,
        Options,
        P(Error),
        P(Error),
    ],
    "store_get_many": [c.c_int32, Store, P(Id), c.c_size_t, Options, TAKE_FN, c.c_void_p, P(Error)],
    "store_put_object": [c.c_int32, Store, c.c_char_p, Source, Options, P(Error)],
    "store_get_object": [c.c_int32, Store, c.c_char_p, Options, P(Source), P(Error)],
    "store_has_object": [c.c_int32, Store, c.c_char_p, Options, P(c.c_int32), P(Error)],
    "store_remove_object": [c.c_int32, Store, c.c_char_p, Options, P(Error)],
    "store_list_objects": [c.c_int32, Store, c.c_char_p, Options, P(Table), P(Error)],
    "cache_new": [c.c_int32, Store, c.c_size_t, Options, P(Cache), P(Error)],
    "cache_free": [None, Cache],
    "cache_get": [c.c_int32, Cache, Id, Options, P(Summary), P(Error)],
    "cache_forget": [c.c_int32, Cache, Id, P(Error)],
    "cache_table": [c.c_int32, Cache, c.c_char_p, P(Table), P(Error)],
    "costs_read": [
        c.c_int32,
        P(c.c_char_p),
        c.c_size_t,
        P(Source),
        c.c_size_t,
        Options,
        P(Costs),
        P(Error),
    ],
    "costs_free": [None, Costs],
    "costs_table": [c.c_int32, Costs, c.c_char_p, Options, P(Table), P(Error)],
    "costs_write": [c.c_int32, Costs, c.c_int32, Options, Sink, P(Error)],
    "costs_compare": [c.c_int32, Costs, Costs, Options, P(Result), P(Error)],
    "history_add": [
        c.c_int32,
        Store,
        P(c.c_char_p),
        c.c_size_t,
        P(Source),
        c.c_size_t,
        Options,
        P(Result),
        P(Error),
    ],
    "history_check": [
        c.c_int32,
        Store,
        P(c.c_char_p),
        c.c_size_t,
        P(Source),
        c.c_size_t,
        Options,
        P(Result),
        P(Error),
    ],
    "history_diff": [c.c_int32, Store, c.c_char_p, c.c_char_p, Options, P(Result), P(Error)],
    "history_show": [c.c_int32, Store, Options, P(Result), P(Error)],
    "history_export": [c.c_int32, Store, Options, Sink, P(Result), P(Error)],
    "render_history": [c.c_int32, Store, Options, Sink, P(Result), P(Error)],
    "history_prune": [c.c_int32, Store, Options, P(Result), P(Error)],
    "mark_begin": [None],
    "mark_end": [None, c.c_char_p],
    "record": [c.c_int32, P(c.c_char_p), c.c_size_t, c.c_char_p, Options, P(Result), P(Error)],
    "valgrind_run": [c.c_int32, P(c.c_char_p), c.c_size_t, c.c_char_p, Options, P(Costs), P(Error)],
    "merge_pgo": [
        c.c_int32,
        P(c.c_char_p),
        c.c_size_t,
        P(Source),
        c.c_size_t,
        Options,
        Sink,
        P(Result),
        P(Error),
    ],
    "merge_bolt": [
        c.c_int32,
        P(c.c_char_p),
        c.c_size_t,
        P(Source),
        c.c_size_t,
        Options,
        Sink,
        P(Result),
        P(Error),
    ],
    "pgo_show": [c.c_int32, c.c_char_p, Source, Options, P(Result), P(Error)],
    "pgo_compare": [
        c.c_int32,
        c.c_char_p,
        Source,
        c.c_char_p,
        Source,
        Options,
        P(Result),
        P(Error),
    ],
    "pipeline_run": [c.c_int32, c.c_char_p, Options, P(Result), P(Error)],
    "doctor": [c.c_int32, Options, P(Result), P(Error)],
}
