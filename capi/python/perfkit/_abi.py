"""The declarations of perfkit/perfkit.h, without their prefix. A test holds them against it."""

from collections.abc import Callable
from ctypes import (
    CFUNCTYPE,
    Structure,
    c_char,
    c_char_p,
    c_double,
    c_int32,
    c_int64,
    c_size_t,
    c_uint8,
    c_uint64,
    c_void_p,
)
from ctypes import POINTER as P
from typing import Any, ClassVar


class Handle(c_void_p):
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


Listing = c_void_p
LentText = P(c_char)

FORMATS = {"text": 0, "markdown": 1, "csv": 2, "json": 3}
MEASURES = {"text": 0, "id": 1, "count": 2, "nanoseconds": 3, "bytes": 4, "percent": 5, "real": 6}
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

DESTROY_FN = CFUNCTYPE(None, c_void_p)
PROGRESS_FN = CFUNCTYPE(c_int32, c_void_p, c_char_p, c_uint64, c_uint64)
OUTPUT_FN = CFUNCTYPE(c_int32, c_void_p, c_int32, c_void_p, c_size_t)
WRITE_FN = CFUNCTYPE(c_int32, c_void_p, c_void_p, c_size_t)
TAKE_FN = CFUNCTYPE(c_int32, c_void_p, c_size_t, c_void_p, c_void_p)

PUT_FN = CFUNCTYPE(c_int32, c_void_p, c_char_p, c_void_p, P(c_void_p))
GET_FN = CFUNCTYPE(c_int32, c_void_p, c_char_p, P(c_void_p), P(c_void_p))
EXISTS_FN = CFUNCTYPE(c_int32, c_void_p, c_char_p, P(c_int32), P(c_void_p))
LIST_FN = CFUNCTYPE(c_int32, c_void_p, c_char_p, Listing, P(c_void_p))
REMOVE_FN = CFUNCTYPE(c_int32, c_void_p, c_char_p, P(c_void_p))


class Column(Structure):
    _fields_ = (
        ("size", c_size_t),
        ("key", c_char_p),
        ("heading", c_char_p),
        ("unit", c_char_p),
        ("integers", P(c_int64)),
        ("reals", P(c_double)),
        ("missing", P(c_uint8)),
        ("texts", P(LentText)),
        ("text_lengths", P(c_size_t)),
        ("text_count", c_size_t),
        ("measure", c_int32),
        ("is_change", c_int32),
    )


class StoreCallbacks(Structure):
    _fields_ = (
        ("size", c_size_t),
        ("context", c_void_p),
        ("destroy", DESTROY_FN),
        ("put", PUT_FN),
        ("get", GET_FN),
        ("exists", EXISTS_FN),
        ("list", LIST_FN),
        ("remove", REMOVE_FN),
    )


class ArrowArrayStream(Structure):
    _fields_ = (
        ("get_schema", c_void_p),
        ("get_next", c_void_p),
        ("get_last_error", c_void_p),
        ("release", CFUNCTYPE(None, c_void_p)),
        ("private_data", c_void_p),
    )


OPTIONS = {
    "recover": (100, "flag"),
    "limits": (101, "list"),
    "temporary_directory": (102, "text"),
    "by": (200, "text"),
    "threads": (201, "integer"),
    "exclude": (202, "list"),
    "fail_above": (203, "real"),
    "metric": (204, "real"),
    "top": (300, "integer"),
    "percent_above": (301, "real"),
    "event": (302, "text"),
    "by_inclusive": (303, "flag"),
    "width": (400, "integer"),
    "colour": (401, "flag"),
    "thread_id": (500, "integer"),
    "nesting": (501, "flag"),
    "arguments": (502, "flag"),
    "batch_rows": (503, "integer"),
    "title": (600, "text"),
    "trace_format": (601, "text"),
    "minimum_duration": (602, "integer"),
    "collapse_threads": (603, "flag"),
    "max_size": (604, "integer"),
    "max_stacks": (605, "integer"),
    "max_frames": (606, "integer"),
    "max_nodes": (607, "integer"),
    "force_width": (608, "integer"),
    "query": (609, "list"),
    "store_from_environment": (700, "flag"),
    "endpoint": (701, "text"),
    "region": (702, "text"),
    "path_style": (703, "flag"),
    "access_key_id": (704, "text"),
    "secret_access_key": (705, "text"),
    "session_token": (706, "text"),
    "storage_class": (707, "text"),
    "part_bytes": (708, "integer"),
    "ca_bundle": (709, "text"),
    "proxy": (710, "text"),
    "no_proxy": (711, "text"),
    "network_timeout_ms": (712, "integer"),
    "attempts": (713, "integer"),
    "retry_delay_ms": (714, "integer"),
    "compress_local": (715, "flag"),
    "public_read": (716, "flag"),
    "bearer_token": (717, "text"),
    "anonymous": (718, "flag"),
    "inherit_environment": (800, "flag"),
    "environment": (801, "list"),
    "working_directory": (802, "text"),
    "timeout_ms": (803, "integer"),
    "stdin": (804, "text"),
    "items": (900, "flag"),
    "shell_text": (1000, "text"),
    "valgrind": (1001, "text"),
    "valgrind_tool": (1002, "text"),
    "valgrind_preset": (1003, "text"),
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
    "merge_tool": (1204, "text"),
    "merge_arguments": (1205, "list"),
    "compiler": (1206, "text"),
    "training": (1207, "list"),
    "fold_above_bytes": (1208, "integer"),
    "stages": (1300, "list"),
    "variables": (1301, "list"),
    "dry_run": (1302, "flag"),
    "restart": (1303, "flag"),
    "log_groups": (1304, "text"),
}

# These return a status, and take an error's address after the arguments below.
FALLIBLE: dict[str, list[Any]] = {
    "token_new": [P(Token)],
    "options_new": [P(Options)],
    "options_set_flag": [Options, c_int32, c_int32],
    "options_set_integer": [Options, c_int32, c_int64],
    "options_set_real": [Options, c_int32, c_double],
    "options_set_text": [Options, c_int32, c_char_p],
    "options_add_text": [Options, c_int32, c_char_p],
    "options_set_token": [Options, Token],
    "options_set_progress": [Options, PROGRESS_FN, c_void_p, DESTROY_FN],
    "options_set_output": [Options, OUTPUT_FN, c_void_p, DESTROY_FN],
    "source_open": [c_char_p, Options, P(Source)],
    "source_from_bytes": [c_void_p, c_size_t, c_char_p, P(Source)],
    "source_read": [Source, c_uint64, c_void_p, c_size_t],
    "source_write": [Source, Options, Sink],
    "sink_to_file": [c_char_p, P(Sink)],
    "sink_to_memory": [P(Sink)],
    "sink_to_callback": [WRITE_FN, c_void_p, DESTROY_FN, P(Sink)],
    "table_new": [P(P(Column)), c_size_t, c_size_t, P(Table)],
    "table_column": [Table, c_size_t, P(Column)],
    "table_integer": [Table, c_char_p, c_size_t, P(c_int64)],
    "table_real": [Table, c_char_p, c_size_t, P(c_double)],
    "table_text": [Table, c_char_p, c_size_t, P(LentText), P(c_size_t)],
    "table_write": [Table, c_int32, Options, Sink],
    "table_export": [Table, P(ArrowArrayStream)],
    "result_table": [Result, c_char_p, P(Table)],
    "result_write": [Result, c_int32, Options, Sink],
    "profile_open": [c_char_p, Options, P(Profile)],
    "profile_read": [Source, Options, P(Profile)],
    "profile_table": [Profile, c_char_p, P(Table)],
    "events_open": [Profile, Options, P(Events)],
    "events_next": [Events, P(Table)],
    "events_table": [Events, c_char_p, P(Table)],
    "profile_export_events": [Profile, Options, P(ArrowArrayStream)],
    "set_new": [Options, P(Set)],
    "set_open": [c_char_p, Options, P(Set)],
    "set_add_path": [Set, c_char_p],
    "set_add_source": [Set, Source],
    "set_add_profile": [Set, Profile],
    "set_profile": [Set, c_size_t, Options, P(Profile)],
    "set_summarize": [Set, Options, P(Summary)],
    "summary_read": [Source, Options, P(Summary)],
    "summary_table": [Summary, c_char_p, Options, P(Table)],
    "summary_write": [Summary, c_int32, Options, Sink],
    "summary_write_site_json": [Summary, Options, Sink],
    "summary_diff": [Summary, Summary, Options, P(Result)],
    "set_diff": [Set, Set, Options, P(Result)],
    "set_aggregate": [Set, Options, P(Result)],
    "set_tree": [Set, Options, P(Tree)],
    "costs_tree": [Costs, Options, P(Tree)],
    "tree_table": [Tree, c_char_p, P(Table)],
    "render_folded": [Tree, Options, Sink],
    "render_flame_graph": [Tree, Tree, Options, Sink],
    "render_trace": [Set, Options, Sink, P(Result)],
    "render_schedule": [Profile, Profile, Options, Sink, P(Result)],
    "render_report": [Set, Set, Options, Sink, P(Result)],
    "render_view": [Profile, Profile, c_char_p, Options, Sink, P(Result)],
    "id_new": [c_char_p, c_char_p, c_char_p, c_char_p, c_char_p, c_char_p, c_int64, P(Id)],
    "id_new_legacy": [c_char_p, c_char_p, c_char_p, c_char_p, c_int64, P(Id)],
    "id_from_key": [c_char_p, P(Id)],
    "store_open": [c_char_p, Options, P(Store)],
    "store_from_callbacks": [c_char_p, P(StoreCallbacks), P(Store)],
    "listing_add": [Listing, c_char_p, c_uint64],
    "store_put": [Store, Id, Source, Options],
    "store_get": [Store, Id, Options, P(Profile)],
    "store_get_raw": [Store, Id, Options, P(Source)],
    "store_remove": [Store, Id, Options, P(c_int32)],
    "store_list": [Store, c_char_p, c_char_p, Options, P(Table)],
    "store_put_many": [Store, P(Id), P(c_char_p), c_size_t, Options, P(Error)],
    "store_get_many": [Store, P(Id), c_size_t, Options, TAKE_FN, c_void_p],
    "store_put_object": [Store, c_char_p, Source, Options],
    "store_get_object": [Store, c_char_p, Options, P(Source)],
    "store_has_object": [Store, c_char_p, Options, P(c_int32)],
    "store_remove_object": [Store, c_char_p, Options],
    "store_list_objects": [Store, c_char_p, Options, P(Table)],
    "cache_new": [Store, c_size_t, Options, P(Cache)],
    "cache_get": [Cache, Id, Options, P(Summary)],
    "cache_forget": [Cache, Id],
    "cache_table": [Cache, c_char_p, P(Table)],
    "costs_read": [P(c_char_p), c_size_t, P(Source), c_size_t, Options, P(Costs)],
    "costs_table": [Costs, c_char_p, Options, P(Table)],
    "costs_write": [Costs, c_int32, Options, Sink],
    "costs_compare": [Costs, Costs, Options, P(Result)],
    "record": [P(c_char_p), c_size_t, c_char_p, Options, P(Result)],
    "valgrind_run": [P(c_char_p), c_size_t, c_char_p, Options, P(Costs)],
    "merge_pgo": [P(c_char_p), c_size_t, P(Source), c_size_t, Options, Sink, P(Result)],
    "merge_bolt": [P(c_char_p), c_size_t, P(Source), c_size_t, Options, Sink, P(Result)],
    "pipeline_run": [c_char_p, Options, P(Result)],
    "doctor": [Options, P(Result)],
}

# The type of the result comes first.
INFALLIBLE: dict[str, list[Any]] = {
    "version": [c_char_p],
    "has_feature": [c_int32, c_char_p],
    "error_new": [Error, c_int32, c_char_p],
    "error_free": [None, Error],
    "error_status": [c_int32, Error],
    "error_message": [LentText, Error, P(c_size_t)],
    "error_path": [LentText, Error, P(c_size_t)],
    "error_offset": [c_int64, Error],
    "error_line": [c_int64, Error],
    "error_reason": [LentText, Error, P(c_size_t)],
    "error_reason_number": [c_int32, Error],
    "token_free": [None, Token],
    "token_cancel": [None, Token],
    "options_free": [None, Options],
    "source_free": [None, Source],
    "source_size": [c_uint64, Source],
    "sink_free": [None, Sink],
    "sink_bytes": [LentText, Sink, P(c_size_t)],
    "table_free": [None, Table],
    "table_row_count": [c_size_t, Table],
    "table_column_count": [c_size_t, Table],
    "result_free": [None, Result],
    "result_tripped": [c_int32, Result],
    "result_verdict": [LentText, Result, P(c_size_t)],
    "profile_free": [None, Profile],
    "events_free": [None, Events],
    "set_free": [None, Set],
    "set_size": [c_size_t, Set],
    "summary_free": [None, Summary],
    "tree_free": [None, Tree],
    "id_free": [None, Id],
    "id_key": [LentText, Id, P(c_size_t)],
    "store_free": [None, Store],
    "cache_free": [None, Cache],
    "costs_free": [None, Costs],
}
