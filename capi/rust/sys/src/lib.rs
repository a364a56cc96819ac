// Generated from perfkit.h by `./dev generate`. Do not edit.

//! Raw declarations of `perfkit/perfkit.h`, which documents them.
//!
//! The crate `perfkit` is the safe way to use them.
#![allow(non_camel_case_types)]

use std::ffi::{c_char, c_int, c_void};
use std::marker::{PhantomData, PhantomPinned};

pub type perfkit_status = i32;

pub const PERFKIT_OK: i32 = 0;
pub const PERFKIT_FAILED: i32 = 1;
pub const PERFKIT_INVALID_ARGUMENT: i32 = 2;
pub const PERFKIT_NOT_FOUND: i32 = 3;
pub const PERFKIT_DATA_LOSS: i32 = 4;
pub const PERFKIT_FAILED_PRECONDITION: i32 = 5;
pub const PERFKIT_RESOURCE_EXHAUSTED: i32 = 6;
pub const PERFKIT_CANCELLED: i32 = 7;
pub const PERFKIT_PERMISSION_DENIED: i32 = 8;
pub const PERFKIT_UNAVAILABLE: i32 = 9;
pub const PERFKIT_TIMED_OUT: i32 = 10;
pub const PERFKIT_NOT_BUILT_IN: i32 = 11;
pub const PERFKIT_OUT_OF_MEMORY: i32 = 12;
pub const PERFKIT_REMEDY_NONE: i32 = 0;
pub const PERFKIT_REMEDY_ADVICE: i32 = 1;
pub const PERFKIT_REMEDY_SETTING: i32 = 2;
pub const PERFKIT_REMEDY_NAME: i32 = 3;
pub const PERFKIT_REMEDY_TURNED_OFF: i32 = 4;
pub const PERFKIT_REMEDY_OPEN_AS_SET: i32 = 5;
pub const PERFKIT_OPTION_RECOVER: i32 = 100;
pub const PERFKIT_OPTION_LIMITS: i32 = 101;
pub const PERFKIT_OPTION_TEMPORARY_DIRECTORY: i32 = 102;
pub const PERFKIT_OPTION_BY: i32 = 200;
pub const PERFKIT_OPTION_THREADS: i32 = 201;
pub const PERFKIT_OPTION_EXCLUDE: i32 = 202;
pub const PERFKIT_OPTION_FAIL_ABOVE: i32 = 203;
pub const PERFKIT_OPTION_METRIC: i32 = 204;
pub const PERFKIT_OPTION_SEPARATE_RUNS: i32 = 205;
pub const PERFKIT_OPTION_OWN: i32 = 206;
pub const PERFKIT_OPTION_CRATES: i32 = 207;
pub const PERFKIT_OPTION_TOP: i32 = 300;
pub const PERFKIT_OPTION_PERCENT_ABOVE: i32 = 301;
pub const PERFKIT_OPTION_EVENT: i32 = 302;
pub const PERFKIT_OPTION_BY_INCLUSIVE: i32 = 303;
pub const PERFKIT_OPTION_BY_CPU_TIME: i32 = 304;
pub const PERFKIT_OPTION_WIDTH: i32 = 400;
pub const PERFKIT_OPTION_COLOUR: i32 = 401;
pub const PERFKIT_OPTION_THREAD_ID: i32 = 500;
pub const PERFKIT_OPTION_NESTING: i32 = 501;
pub const PERFKIT_OPTION_ARGUMENTS: i32 = 502;
pub const PERFKIT_OPTION_BATCH_ROWS: i32 = 503;
pub const PERFKIT_OPTION_TITLE: i32 = 600;
pub const PERFKIT_OPTION_TRACE_FORMAT: i32 = 601;
pub const PERFKIT_OPTION_MINIMUM_DURATION: i32 = 602;
pub const PERFKIT_OPTION_COLLAPSE_THREADS: i32 = 603;
pub const PERFKIT_OPTION_MAX_SIZE: i32 = 604;
pub const PERFKIT_OPTION_MAX_STACKS: i32 = 605;
pub const PERFKIT_OPTION_MAX_FRAMES: i32 = 606;
pub const PERFKIT_OPTION_MAX_NODES: i32 = 607;
pub const PERFKIT_OPTION_FORCE_WIDTH: i32 = 608;
pub const PERFKIT_OPTION_QUERY: i32 = 609;
pub const PERFKIT_OPTION_STORE_FROM_ENVIRONMENT: i32 = 700;
pub const PERFKIT_OPTION_ENDPOINT: i32 = 701;
pub const PERFKIT_OPTION_REGION: i32 = 702;
pub const PERFKIT_OPTION_PATH_STYLE: i32 = 703;
pub const PERFKIT_OPTION_ACCESS_KEY_ID: i32 = 704;
pub const PERFKIT_OPTION_SECRET_ACCESS_KEY: i32 = 705;
pub const PERFKIT_OPTION_SESSION_TOKEN: i32 = 706;
pub const PERFKIT_OPTION_STORAGE_CLASS: i32 = 707;
pub const PERFKIT_OPTION_PART_BYTES: i32 = 708;
pub const PERFKIT_OPTION_CA_BUNDLE: i32 = 709;
pub const PERFKIT_OPTION_PROXY: i32 = 710;
pub const PERFKIT_OPTION_NO_PROXY: i32 = 711;
pub const PERFKIT_OPTION_NETWORK_TIMEOUT_MS: i32 = 712;
pub const PERFKIT_OPTION_ATTEMPTS: i32 = 713;
pub const PERFKIT_OPTION_RETRY_DELAY_MS: i32 = 714;
pub const PERFKIT_OPTION_COMPRESS_LOCAL: i32 = 715;
pub const PERFKIT_OPTION_PUBLIC_READ: i32 = 716;
pub const PERFKIT_OPTION_BEARER_TOKEN: i32 = 717;
pub const PERFKIT_OPTION_ANONYMOUS: i32 = 718;
pub const PERFKIT_OPTION_INHERIT_ENVIRONMENT: i32 = 800;
pub const PERFKIT_OPTION_ENVIRONMENT: i32 = 801;
pub const PERFKIT_OPTION_WORKING_DIRECTORY: i32 = 802;
pub const PERFKIT_OPTION_TIMEOUT_MS: i32 = 803;
pub const PERFKIT_OPTION_STDIN: i32 = 804;
pub const PERFKIT_OPTION_ITEMS: i32 = 900;
pub const PERFKIT_OPTION_SHELL_TEXT: i32 = 1000;
pub const PERFKIT_OPTION_VALGRIND: i32 = 1001;
pub const PERFKIT_OPTION_VALGRIND_TOOL: i32 = 1002;
pub const PERFKIT_OPTION_VALGRIND_PRESET: i32 = 1003;
pub const PERFKIT_OPTION_VALGRIND_FLAGS: i32 = 1004;
pub const PERFKIT_OPTION_REGIONS: i32 = 1005;
pub const PERFKIT_OPTION_SIMULATE_CACHES: i32 = 1006;
pub const PERFKIT_OPTION_PASSED_VARIABLES: i32 = 1007;
pub const PERFKIT_OPTION_EXTRA_PATH: i32 = 1008;
pub const PERFKIT_OPTION_SKIPPED_CHILDREN: i32 = 1009;
pub const PERFKIT_OPTION_REPEATS: i32 = 1010;
pub const PERFKIT_OPTION_PERCENT_GATES: i32 = 1100;
pub const PERFKIT_OPTION_COUNT_GATES: i32 = 1101;
pub const PERFKIT_OPTION_REQUIRE_VERDICT: i32 = 1102;
pub const PERFKIT_OPTION_REMOVED: i32 = 1103;
pub const PERFKIT_OPTION_PREFIXES: i32 = 1200;
pub const PERFKIT_OPTION_SKIP_BAD: i32 = 1201;
pub const PERFKIT_OPTION_DELETE_INPUTS: i32 = 1202;
pub const PERFKIT_OPTION_NATIVE: i32 = 1203;
pub const PERFKIT_OPTION_MERGE_TOOL: i32 = 1204;
pub const PERFKIT_OPTION_MERGE_ARGUMENTS: i32 = 1205;
pub const PERFKIT_OPTION_COMPILER: i32 = 1206;
pub const PERFKIT_OPTION_TRAINING: i32 = 1207;
pub const PERFKIT_OPTION_FOLD_ABOVE_BYTES: i32 = 1208;
pub const PERFKIT_OPTION_PROGRAM: i32 = 1209;
pub const PERFKIT_OPTION_LLVM_BOLT: i32 = 1210;
pub const PERFKIT_OPTION_MAX_STALE: i32 = 1211;
pub const PERFKIT_OPTION_STAGES: i32 = 1300;
pub const PERFKIT_OPTION_VARIABLES: i32 = 1301;
pub const PERFKIT_OPTION_DRY_RUN: i32 = 1302;
pub const PERFKIT_OPTION_RESTART: i32 = 1303;
pub const PERFKIT_OPTION_LOG_GROUPS: i32 = 1304;
pub const PERFKIT_OPTION_CORES: i32 = 1400;
pub const PERFKIT_OPTION_WHAT_IF: i32 = 1401;
pub const PERFKIT_OPTION_WITHOUT: i32 = 1402;
pub const PERFKIT_OPTION_TOUCH: i32 = 1403;
pub const PERFKIT_OPTION_CLEAN: i32 = 1404;
pub const PERFKIT_OPTION_COMMIT: i32 = 1500;
pub const PERFKIT_OPTION_PARENTS: i32 = 1501;
pub const PERFKIT_OPTION_REPOSITORY: i32 = 1502;
pub const PERFKIT_OPTION_NAME: i32 = 1503;
pub const PERFKIT_OPTION_MACHINE: i32 = 1504;
pub const PERFKIT_OPTION_TOOLCHAIN: i32 = 1505;
pub const PERFKIT_OPTION_MORE_IS_BETTER: i32 = 1506;
pub const PERFKIT_OPTION_BRANCH: i32 = 1507;
pub const PERFKIT_OPTION_TIME: i32 = 1508;
pub const PERFKIT_OPTION_BASE: i32 = 1509;
pub const PERFKIT_OPTION_SERIES: i32 = 1510;
pub const PERFKIT_OPTION_MEASURES: i32 = 1511;
pub const PERFKIT_OPTION_LAST: i32 = 1512;
pub const PERFKIT_OPTION_LEAST_PERCENT: i32 = 1513;
pub const PERFKIT_OPTION_EXPLAINED: i32 = 1514;
pub const PERFKIT_OPTION_KEEP: i32 = 1515;
pub const PERFKIT_OPTION_EXPORT_FORMAT: i32 = 1516;
pub const PERFKIT_FORMAT_TEXT: i32 = 0;
pub const PERFKIT_FORMAT_MARKDOWN: i32 = 1;
pub const PERFKIT_FORMAT_CSV: i32 = 2;
pub const PERFKIT_FORMAT_JSON: i32 = 3;
pub const PERFKIT_MEASURE_TEXT: i32 = 0;
pub const PERFKIT_MEASURE_ID: i32 = 1;
pub const PERFKIT_MEASURE_COUNT: i32 = 2;
pub const PERFKIT_MEASURE_NANOSECONDS: i32 = 3;
pub const PERFKIT_MEASURE_BYTES: i32 = 4;
pub const PERFKIT_MEASURE_PERCENT: i32 = 5;
pub const PERFKIT_MEASURE_REAL: i32 = 6;

#[repr(C)]
pub struct perfkit_cache {
    _data: [u8; 0],
    _marker: PhantomData<(*mut u8, PhantomPinned)>,
}

#[repr(C)]
pub struct perfkit_costs {
    _data: [u8; 0],
    _marker: PhantomData<(*mut u8, PhantomPinned)>,
}

#[repr(C)]
pub struct perfkit_error {
    _data: [u8; 0],
    _marker: PhantomData<(*mut u8, PhantomPinned)>,
}

#[repr(C)]
pub struct perfkit_events {
    _data: [u8; 0],
    _marker: PhantomData<(*mut u8, PhantomPinned)>,
}

#[repr(C)]
pub struct perfkit_id {
    _data: [u8; 0],
    _marker: PhantomData<(*mut u8, PhantomPinned)>,
}

#[repr(C)]
pub struct perfkit_listing {
    _data: [u8; 0],
    _marker: PhantomData<(*mut u8, PhantomPinned)>,
}

#[repr(C)]
pub struct perfkit_options {
    _data: [u8; 0],
    _marker: PhantomData<(*mut u8, PhantomPinned)>,
}

#[repr(C)]
pub struct perfkit_profile {
    _data: [u8; 0],
    _marker: PhantomData<(*mut u8, PhantomPinned)>,
}

#[repr(C)]
pub struct perfkit_result {
    _data: [u8; 0],
    _marker: PhantomData<(*mut u8, PhantomPinned)>,
}

#[repr(C)]
pub struct perfkit_set {
    _data: [u8; 0],
    _marker: PhantomData<(*mut u8, PhantomPinned)>,
}

#[repr(C)]
pub struct perfkit_sink {
    _data: [u8; 0],
    _marker: PhantomData<(*mut u8, PhantomPinned)>,
}

#[repr(C)]
pub struct perfkit_source {
    _data: [u8; 0],
    _marker: PhantomData<(*mut u8, PhantomPinned)>,
}

#[repr(C)]
pub struct perfkit_store {
    _data: [u8; 0],
    _marker: PhantomData<(*mut u8, PhantomPinned)>,
}

#[repr(C)]
pub struct perfkit_summary {
    _data: [u8; 0],
    _marker: PhantomData<(*mut u8, PhantomPinned)>,
}

#[repr(C)]
pub struct perfkit_table {
    _data: [u8; 0],
    _marker: PhantomData<(*mut u8, PhantomPinned)>,
}

#[repr(C)]
pub struct perfkit_token {
    _data: [u8; 0],
    _marker: PhantomData<(*mut u8, PhantomPinned)>,
}

#[repr(C)]
pub struct perfkit_tree {
    _data: [u8; 0],
    _marker: PhantomData<(*mut u8, PhantomPinned)>,
}

#[repr(C)]
pub struct ArrowArray {
    _data: [u8; 0],
    _marker: PhantomData<(*mut u8, PhantomPinned)>,
}

#[repr(C)]
pub struct ArrowSchema {
    _data: [u8; 0],
    _marker: PhantomData<(*mut u8, PhantomPinned)>,
}

#[rustfmt::skip]
pub type perfkit_destroy_fn = Option<unsafe extern "C" fn(context: *mut c_void)>;

#[rustfmt::skip]
pub type perfkit_progress_fn = Option<unsafe extern "C" fn(
    context: *mut c_void,
    task: *const c_char,
    done: u64,
    total: u64,
) -> i32>;

#[rustfmt::skip]
pub type perfkit_output_fn = Option<unsafe extern "C" fn(
    context: *mut c_void,
    stream: i32,
    bytes: *const c_void,
    size: usize,
) -> i32>;

#[rustfmt::skip]
pub type perfkit_write_fn = Option<unsafe extern "C" fn(
    context: *mut c_void,
    bytes: *const c_void,
    size: usize,
) -> i32>;

#[rustfmt::skip]
pub type perfkit_take_fn = Option<unsafe extern "C" fn(
    context: *mut c_void,
    index: usize,
    profile: *mut perfkit_profile,
    error: *mut perfkit_error,
) -> i32>;

#[repr(C)]
#[derive(Clone, Copy)]
pub struct perfkit_column {
    pub size: usize,
    pub key: *const c_char,
    pub heading: *const c_char,
    pub unit: *const c_char,
    pub integers: *const i64,
    pub reals: *const f64,
    pub missing: *const u8,
    pub texts: *const *const c_char,
    pub text_lengths: *const usize,
    pub text_count: usize,
    pub measure: i32,
    pub is_change: i32,
}

#[repr(C)]
#[rustfmt::skip]
pub struct perfkit_store_callbacks {
    pub size: usize,
    pub context: *mut c_void,
    pub destroy: perfkit_destroy_fn,
    pub put: Option<unsafe extern "C" fn(
        context: *mut c_void,
        key: *const c_char,
        bytes: *const perfkit_source,
        error: *mut *mut perfkit_error,
    ) -> perfkit_status>,
    pub get: Option<unsafe extern "C" fn(
        context: *mut c_void,
        key: *const c_char,
        bytes: *mut *mut perfkit_source,
        error: *mut *mut perfkit_error,
    ) -> perfkit_status>,
    pub exists: Option<unsafe extern "C" fn(
        context: *mut c_void,
        key: *const c_char,
        exists: *mut i32,
        error: *mut *mut perfkit_error,
    ) -> perfkit_status>,
    pub list: Option<unsafe extern "C" fn(
        context: *mut c_void,
        prefix: *const c_char,
        listing: *mut perfkit_listing,
        error: *mut *mut perfkit_error,
    ) -> perfkit_status>,
    pub remove: Option<unsafe extern "C" fn(
        context: *mut c_void,
        key: *const c_char,
        error: *mut *mut perfkit_error,
    ) -> perfkit_status>,
}

#[repr(C)]
#[rustfmt::skip]
pub struct ArrowArrayStream {
    pub get_schema: Option<unsafe extern "C" fn(
        stream: *mut ArrowArrayStream,
        out: *mut ArrowSchema,
    ) -> c_int>,
    pub get_next: Option<unsafe extern "C" fn(
        stream: *mut ArrowArrayStream,
        out: *mut ArrowArray,
    ) -> c_int>,
    pub get_last_error: Option<unsafe extern "C" fn(
        stream: *mut ArrowArrayStream,
    ) -> *const c_char>,
    pub release: Option<unsafe extern "C" fn(stream: *mut ArrowArrayStream)>,
    pub private_data: *mut c_void,
}

#[rustfmt::skip]
extern "C" {
    pub fn perfkit_version() -> *const c_char;
    pub fn perfkit_has_feature(name: *const c_char) -> i32;
    pub fn perfkit_error_new(status: perfkit_status, message: *const c_char) -> *mut perfkit_error;
    pub fn perfkit_error_free(error: *mut perfkit_error);
    pub fn perfkit_error_status(error: *const perfkit_error) -> perfkit_status;
    pub fn perfkit_error_message(error: *const perfkit_error, length: *mut usize) -> *const c_char;
    pub fn perfkit_error_path(error: *const perfkit_error, length: *mut usize) -> *const c_char;
    pub fn perfkit_error_offset(error: *const perfkit_error) -> i64;
    pub fn perfkit_error_line(error: *const perfkit_error) -> i64;
    pub fn perfkit_error_reason(error: *const perfkit_error, length: *mut usize) -> *const c_char;
    pub fn perfkit_error_reason_number(error: *const perfkit_error) -> i32;
    pub fn perfkit_error_remedy_form(error: *const perfkit_error, index: usize) -> i32;
    pub fn perfkit_error_remedy_option(error: *const perfkit_error, index: usize) -> i32;
    pub fn perfkit_error_remedy_value(
        error: *const perfkit_error,
        index: usize,
        length: *mut usize,
    ) -> *const c_char;
    pub fn perfkit_error_prose(
        error: *const perfkit_error,
        index: usize,
        length: *mut usize,
    ) -> *const c_char;
    pub fn perfkit_token_new(
        token: *mut *mut perfkit_token,
        error: *mut *mut perfkit_error,
    ) -> perfkit_status;
    pub fn perfkit_token_free(token: *mut perfkit_token);
    pub fn perfkit_token_cancel(token: *const perfkit_token);
    pub fn perfkit_options_new(
        options: *mut *mut perfkit_options,
        error: *mut *mut perfkit_error,
    ) -> perfkit_status;
    pub fn perfkit_options_free(options: *mut perfkit_options);
    pub fn perfkit_options_set_flag(
        options: *mut perfkit_options,
        option: i32,
        value: i32,
        error: *mut *mut perfkit_error,
    ) -> perfkit_status;
    pub fn perfkit_options_set_integer(
        options: *mut perfkit_options,
        option: i32,
        value: i64,
        error: *mut *mut perfkit_error,
    ) -> perfkit_status;
    pub fn perfkit_options_set_real(
        options: *mut perfkit_options,
        option: i32,
        value: f64,
        error: *mut *mut perfkit_error,
    ) -> perfkit_status;
    pub fn perfkit_options_set_text(
        options: *mut perfkit_options,
        option: i32,
        value: *const c_char,
        error: *mut *mut perfkit_error,
    ) -> perfkit_status;
    pub fn perfkit_options_add_text(
        options: *mut perfkit_options,
        option: i32,
        value: *const c_char,
        error: *mut *mut perfkit_error,
    ) -> perfkit_status;
    pub fn perfkit_options_set_token(
        options: *mut perfkit_options,
        token: *const perfkit_token,
        error: *mut *mut perfkit_error,
    ) -> perfkit_status;
    pub fn perfkit_options_set_progress(
        options: *mut perfkit_options,
        progress: perfkit_progress_fn,
        context: *mut c_void,
        destroy: perfkit_destroy_fn,
        error: *mut *mut perfkit_error,
    ) -> perfkit_status;
    pub fn perfkit_options_set_output(
        options: *mut perfkit_options,
        output: perfkit_output_fn,
        context: *mut c_void,
        destroy: perfkit_destroy_fn,
        error: *mut *mut perfkit_error,
    ) -> perfkit_status;
    pub fn perfkit_source_open(
        location: *const c_char,
        options: *const perfkit_options,
        source: *mut *mut perfkit_source,
        error: *mut *mut perfkit_error,
    ) -> perfkit_status;
    pub fn perfkit_source_from_bytes(
        bytes: *const c_void,
        size: usize,
        name: *const c_char,
        source: *mut *mut perfkit_source,
        error: *mut *mut perfkit_error,
    ) -> perfkit_status;
    pub fn perfkit_source_free(source: *mut perfkit_source);
    pub fn perfkit_source_size(source: *const perfkit_source) -> u64;
    pub fn perfkit_source_read(
        source: *const perfkit_source,
        offset: u64,
        buffer: *mut c_void,
        size: usize,
        error: *mut *mut perfkit_error,
    ) -> perfkit_status;
    pub fn perfkit_source_write(
        source: *const perfkit_source,
        options: *const perfkit_options,
        sink: *mut perfkit_sink,
        error: *mut *mut perfkit_error,
    ) -> perfkit_status;
    pub fn perfkit_sink_to_file(
        path: *const c_char,
        sink: *mut *mut perfkit_sink,
        error: *mut *mut perfkit_error,
    ) -> perfkit_status;
    pub fn perfkit_sink_to_memory(
        sink: *mut *mut perfkit_sink,
        error: *mut *mut perfkit_error,
    ) -> perfkit_status;
    pub fn perfkit_sink_to_callback(
        write: perfkit_write_fn,
        context: *mut c_void,
        destroy: perfkit_destroy_fn,
        sink: *mut *mut perfkit_sink,
        error: *mut *mut perfkit_error,
    ) -> perfkit_status;
    pub fn perfkit_sink_free(sink: *mut perfkit_sink);
    pub fn perfkit_sink_bytes(sink: *const perfkit_sink, length: *mut usize) -> *const c_char;
    pub fn perfkit_table_new(
        columns: *const *const perfkit_column,
        column_count: usize,
        row_count: usize,
        table: *mut *mut perfkit_table,
        error: *mut *mut perfkit_error,
    ) -> perfkit_status;
    pub fn perfkit_table_free(table: *mut perfkit_table);
    pub fn perfkit_table_row_count(table: *const perfkit_table) -> usize;
    pub fn perfkit_table_column_count(table: *const perfkit_table) -> usize;
    pub fn perfkit_table_column(
        table: *const perfkit_table,
        index: usize,
        column: *mut perfkit_column,
        error: *mut *mut perfkit_error,
    ) -> perfkit_status;
    pub fn perfkit_table_integer(
        table: *const perfkit_table,
        key: *const c_char,
        row: usize,
        value: *mut i64,
        error: *mut *mut perfkit_error,
    ) -> perfkit_status;
    pub fn perfkit_table_real(
        table: *const perfkit_table,
        key: *const c_char,
        row: usize,
        value: *mut f64,
        error: *mut *mut perfkit_error,
    ) -> perfkit_status;
    pub fn perfkit_table_text(
        table: *const perfkit_table,
        key: *const c_char,
        row: usize,
        text: *mut *const c_char,
        length: *mut usize,
        error: *mut *mut perfkit_error,
    ) -> perfkit_status;
    pub fn perfkit_table_write(
        table: *const perfkit_table,
        format: i32,
        options: *const perfkit_options,
        sink: *mut perfkit_sink,
        error: *mut *mut perfkit_error,
    ) -> perfkit_status;
    pub fn perfkit_table_export(
        table: *const perfkit_table,
        stream: *mut ArrowArrayStream,
        error: *mut *mut perfkit_error,
    ) -> perfkit_status;
    pub fn perfkit_result_free(result: *mut perfkit_result);
    pub fn perfkit_result_tripped(result: *const perfkit_result) -> i32;
    pub fn perfkit_result_verdict(
        result: *const perfkit_result,
        length: *mut usize,
    ) -> *const c_char;
    pub fn perfkit_result_table_name(
        result: *const perfkit_result,
        index: usize,
        length: *mut usize,
    ) -> *const c_char;
    pub fn perfkit_result_table(
        result: *const perfkit_result,
        name: *const c_char,
        table: *mut *mut perfkit_table,
        error: *mut *mut perfkit_error,
    ) -> perfkit_status;
    pub fn perfkit_result_write(
        result: *const perfkit_result,
        format: i32,
        options: *const perfkit_options,
        sink: *mut perfkit_sink,
        error: *mut *mut perfkit_error,
    ) -> perfkit_status;
    pub fn perfkit_profile_open(
        path: *const c_char,
        options: *const perfkit_options,
        profile: *mut *mut perfkit_profile,
        error: *mut *mut perfkit_error,
    ) -> perfkit_status;
    pub fn perfkit_profile_read(
        source: *const perfkit_source,
        options: *const perfkit_options,
        profile: *mut *mut perfkit_profile,
        error: *mut *mut perfkit_error,
    ) -> perfkit_status;
    pub fn perfkit_profile_free(profile: *mut perfkit_profile);
    pub fn perfkit_profile_table(
        profile: *const perfkit_profile,
        name: *const c_char,
        table: *mut *mut perfkit_table,
        error: *mut *mut perfkit_error,
    ) -> perfkit_status;
    pub fn perfkit_events_open(
        profile: *const perfkit_profile,
        options: *const perfkit_options,
        events: *mut *mut perfkit_events,
        error: *mut *mut perfkit_error,
    ) -> perfkit_status;
    pub fn perfkit_events_free(events: *mut perfkit_events);
    pub fn perfkit_events_next(
        events: *mut perfkit_events,
        batch: *mut *mut perfkit_table,
        error: *mut *mut perfkit_error,
    ) -> perfkit_status;
    pub fn perfkit_events_table(
        events: *const perfkit_events,
        name: *const c_char,
        table: *mut *mut perfkit_table,
        error: *mut *mut perfkit_error,
    ) -> perfkit_status;
    pub fn perfkit_profile_export_events(
        profile: *const perfkit_profile,
        options: *const perfkit_options,
        stream: *mut ArrowArrayStream,
        error: *mut *mut perfkit_error,
    ) -> perfkit_status;
    pub fn perfkit_set_new(
        options: *const perfkit_options,
        set: *mut *mut perfkit_set,
        error: *mut *mut perfkit_error,
    ) -> perfkit_status;
    pub fn perfkit_set_open(
        path: *const c_char,
        options: *const perfkit_options,
        set: *mut *mut perfkit_set,
        error: *mut *mut perfkit_error,
    ) -> perfkit_status;
    pub fn perfkit_set_free(set: *mut perfkit_set);
    pub fn perfkit_set_add_path(
        set: *mut perfkit_set,
        path: *const c_char,
        error: *mut *mut perfkit_error,
    ) -> perfkit_status;
    pub fn perfkit_set_add_source(
        set: *mut perfkit_set,
        source: *const perfkit_source,
        error: *mut *mut perfkit_error,
    ) -> perfkit_status;
    pub fn perfkit_set_add_profile(
        set: *mut perfkit_set,
        profile: *const perfkit_profile,
        error: *mut *mut perfkit_error,
    ) -> perfkit_status;
    pub fn perfkit_set_size(set: *const perfkit_set) -> usize;
    pub fn perfkit_set_profile(
        set: *const perfkit_set,
        index: usize,
        options: *const perfkit_options,
        profile: *mut *mut perfkit_profile,
        error: *mut *mut perfkit_error,
    ) -> perfkit_status;
    pub fn perfkit_set_summarize(
        set: *const perfkit_set,
        options: *const perfkit_options,
        summary: *mut *mut perfkit_summary,
        error: *mut *mut perfkit_error,
    ) -> perfkit_status;
    pub fn perfkit_summary_read(
        source: *const perfkit_source,
        options: *const perfkit_options,
        summary: *mut *mut perfkit_summary,
        error: *mut *mut perfkit_error,
    ) -> perfkit_status;
    pub fn perfkit_summary_free(summary: *mut perfkit_summary);
    pub fn perfkit_summary_table(
        summary: *const perfkit_summary,
        name: *const c_char,
        options: *const perfkit_options,
        table: *mut *mut perfkit_table,
        error: *mut *mut perfkit_error,
    ) -> perfkit_status;
    pub fn perfkit_summary_write(
        summary: *const perfkit_summary,
        format: i32,
        options: *const perfkit_options,
        sink: *mut perfkit_sink,
        error: *mut *mut perfkit_error,
    ) -> perfkit_status;
    pub fn perfkit_summary_write_site_json(
        summary: *const perfkit_summary,
        options: *const perfkit_options,
        sink: *mut perfkit_sink,
        error: *mut *mut perfkit_error,
    ) -> perfkit_status;
    pub fn perfkit_summary_site(
        summary: *const perfkit_summary,
        options: *const perfkit_options,
        result: *mut *mut perfkit_result,
        error: *mut *mut perfkit_error,
    ) -> perfkit_status;
    pub fn perfkit_summary_diff(
        base: *const perfkit_summary,
        change: *const perfkit_summary,
        options: *const perfkit_options,
        result: *mut *mut perfkit_result,
        error: *mut *mut perfkit_error,
    ) -> perfkit_status;
    pub fn perfkit_set_diff(
        base: *const perfkit_set,
        change: *const perfkit_set,
        options: *const perfkit_options,
        result: *mut *mut perfkit_result,
        error: *mut *mut perfkit_error,
    ) -> perfkit_status;
    pub fn perfkit_set_aggregate(
        set: *const perfkit_set,
        options: *const perfkit_options,
        result: *mut *mut perfkit_result,
        error: *mut *mut perfkit_error,
    ) -> perfkit_status;
    pub fn perfkit_set_explain(
        set: *const perfkit_set,
        options: *const perfkit_options,
        result: *mut *mut perfkit_result,
        error: *mut *mut perfkit_error,
    ) -> perfkit_status;
    pub fn perfkit_set_tree(
        set: *const perfkit_set,
        options: *const perfkit_options,
        tree: *mut *mut perfkit_tree,
        error: *mut *mut perfkit_error,
    ) -> perfkit_status;
    pub fn perfkit_costs_tree(
        costs: *const perfkit_costs,
        options: *const perfkit_options,
        tree: *mut *mut perfkit_tree,
        error: *mut *mut perfkit_error,
    ) -> perfkit_status;
    pub fn perfkit_tree_read(
        paths: *const *const c_char,
        path_count: usize,
        sources: *const *const perfkit_source,
        source_count: usize,
        options: *const perfkit_options,
        tree: *mut *mut perfkit_tree,
        error: *mut *mut perfkit_error,
    ) -> perfkit_status;
    pub fn perfkit_tree_free(tree: *mut perfkit_tree);
    pub fn perfkit_tree_table(
        tree: *const perfkit_tree,
        name: *const c_char,
        table: *mut *mut perfkit_table,
        error: *mut *mut perfkit_error,
    ) -> perfkit_status;
    pub fn perfkit_render_folded(
        tree: *const perfkit_tree,
        options: *const perfkit_options,
        sink: *mut perfkit_sink,
        error: *mut *mut perfkit_error,
    ) -> perfkit_status;
    pub fn perfkit_render_flame_graph(
        tree: *const perfkit_tree,
        base: *const perfkit_tree,
        options: *const perfkit_options,
        sink: *mut perfkit_sink,
        error: *mut *mut perfkit_error,
    ) -> perfkit_status;
    pub fn perfkit_render_trace(
        set: *const perfkit_set,
        options: *const perfkit_options,
        sink: *mut perfkit_sink,
        result: *mut *mut perfkit_result,
        error: *mut *mut perfkit_error,
    ) -> perfkit_status;
    pub fn perfkit_render_schedule(
        profile: *const perfkit_profile,
        base: *const perfkit_profile,
        options: *const perfkit_options,
        sink: *mut perfkit_sink,
        result: *mut *mut perfkit_result,
        error: *mut *mut perfkit_error,
    ) -> perfkit_status;
    pub fn perfkit_render_report(
        set: *const perfkit_set,
        base: *const perfkit_set,
        options: *const perfkit_options,
        sink: *mut perfkit_sink,
        result: *mut *mut perfkit_result,
        error: *mut *mut perfkit_error,
    ) -> perfkit_status;
    pub fn perfkit_render_view(
        profile: *const perfkit_profile,
        base: *const perfkit_profile,
        view: *const c_char,
        options: *const perfkit_options,
        sink: *mut perfkit_sink,
        result: *mut *mut perfkit_result,
        error: *mut *mut perfkit_error,
    ) -> perfkit_status;
    pub fn perfkit_id_new(
        artifact: *const c_char,
        benchmark: *const c_char,
        profile: *const c_char,
        scenario: *const c_char,
        target: *const c_char,
        backend: *const c_char,
        frontend_threads: i64,
        id: *mut *mut perfkit_id,
        error: *mut *mut perfkit_error,
    ) -> perfkit_status;
    pub fn perfkit_id_new_legacy(
        artifact: *const c_char,
        benchmark: *const c_char,
        profile: *const c_char,
        scenario: *const c_char,
        collection: i64,
        id: *mut *mut perfkit_id,
        error: *mut *mut perfkit_error,
    ) -> perfkit_status;
    pub fn perfkit_id_from_key(
        key: *const c_char,
        id: *mut *mut perfkit_id,
        error: *mut *mut perfkit_error,
    ) -> perfkit_status;
    pub fn perfkit_id_free(id: *mut perfkit_id);
    pub fn perfkit_id_key(id: *const perfkit_id, length: *mut usize) -> *const c_char;
    pub fn perfkit_store_open(
        location: *const c_char,
        options: *const perfkit_options,
        store: *mut *mut perfkit_store,
        error: *mut *mut perfkit_error,
    ) -> perfkit_status;
    pub fn perfkit_store_from_callbacks(
        name: *const c_char,
        callbacks: *const perfkit_store_callbacks,
        store: *mut *mut perfkit_store,
        error: *mut *mut perfkit_error,
    ) -> perfkit_status;
    pub fn perfkit_listing_add(
        listing: *mut perfkit_listing,
        key: *const c_char,
        size: u64,
        error: *mut *mut perfkit_error,
    ) -> perfkit_status;
    pub fn perfkit_store_free(store: *mut perfkit_store);
    pub fn perfkit_store_put(
        store: *const perfkit_store,
        id: *const perfkit_id,
        profile: *const perfkit_source,
        options: *const perfkit_options,
        error: *mut *mut perfkit_error,
    ) -> perfkit_status;
    pub fn perfkit_store_get(
        store: *const perfkit_store,
        id: *const perfkit_id,
        options: *const perfkit_options,
        profile: *mut *mut perfkit_profile,
        error: *mut *mut perfkit_error,
    ) -> perfkit_status;
    pub fn perfkit_store_get_raw(
        store: *const perfkit_store,
        id: *const perfkit_id,
        options: *const perfkit_options,
        bytes: *mut *mut perfkit_source,
        error: *mut *mut perfkit_error,
    ) -> perfkit_status;
    pub fn perfkit_store_remove(
        store: *const perfkit_store,
        id: *const perfkit_id,
        options: *const perfkit_options,
        removed: *mut i32,
        error: *mut *mut perfkit_error,
    ) -> perfkit_status;
    pub fn perfkit_store_list(
        store: *const perfkit_store,
        artifact: *const c_char,
        benchmark: *const c_char,
        options: *const perfkit_options,
        table: *mut *mut perfkit_table,
        error: *mut *mut perfkit_error,
    ) -> perfkit_status;
    pub fn perfkit_store_put_many(
        store: *const perfkit_store,
        ids: *const *const perfkit_id,
        paths: *const *const c_char,
        count: usize,
        options: *const perfkit_options,
        failures: *mut *mut perfkit_error,
        error: *mut *mut perfkit_error,
    ) -> perfkit_status;
    pub fn perfkit_store_get_many(
        store: *const perfkit_store,
        ids: *const *const perfkit_id,
        count: usize,
        options: *const perfkit_options,
        take: perfkit_take_fn,
        context: *mut c_void,
        error: *mut *mut perfkit_error,
    ) -> perfkit_status;
    pub fn perfkit_store_put_object(
        store: *const perfkit_store,
        key: *const c_char,
        bytes: *const perfkit_source,
        options: *const perfkit_options,
        error: *mut *mut perfkit_error,
    ) -> perfkit_status;
    pub fn perfkit_store_get_object(
        store: *const perfkit_store,
        key: *const c_char,
        options: *const perfkit_options,
        bytes: *mut *mut perfkit_source,
        error: *mut *mut perfkit_error,
    ) -> perfkit_status;
    pub fn perfkit_store_has_object(
        store: *const perfkit_store,
        key: *const c_char,
        options: *const perfkit_options,
        exists: *mut i32,
        error: *mut *mut perfkit_error,
    ) -> perfkit_status;
    pub fn perfkit_store_remove_object(
        store: *const perfkit_store,
        key: *const c_char,
        options: *const perfkit_options,
        error: *mut *mut perfkit_error,
    ) -> perfkit_status;
    pub fn perfkit_store_list_objects(
        store: *const perfkit_store,
        prefix: *const c_char,
        options: *const perfkit_options,
        table: *mut *mut perfkit_table,
        error: *mut *mut perfkit_error,
    ) -> perfkit_status;
    pub fn perfkit_cache_new(
        store: *const perfkit_store,
        capacity: usize,
        options: *const perfkit_options,
        cache: *mut *mut perfkit_cache,
        error: *mut *mut perfkit_error,
    ) -> perfkit_status;
    pub fn perfkit_cache_free(cache: *mut perfkit_cache);
    pub fn perfkit_cache_get(
        cache: *const perfkit_cache,
        id: *const perfkit_id,
        options: *const perfkit_options,
        summary: *mut *mut perfkit_summary,
        error: *mut *mut perfkit_error,
    ) -> perfkit_status;
    pub fn perfkit_cache_forget(
        cache: *const perfkit_cache,
        id: *const perfkit_id,
        error: *mut *mut perfkit_error,
    ) -> perfkit_status;
    pub fn perfkit_cache_table(
        cache: *const perfkit_cache,
        name: *const c_char,
        table: *mut *mut perfkit_table,
        error: *mut *mut perfkit_error,
    ) -> perfkit_status;
    pub fn perfkit_costs_read(
        paths: *const *const c_char,
        path_count: usize,
        sources: *const *const perfkit_source,
        source_count: usize,
        options: *const perfkit_options,
        costs: *mut *mut perfkit_costs,
        error: *mut *mut perfkit_error,
    ) -> perfkit_status;
    pub fn perfkit_costs_free(costs: *mut perfkit_costs);
    pub fn perfkit_costs_table(
        costs: *const perfkit_costs,
        name: *const c_char,
        options: *const perfkit_options,
        table: *mut *mut perfkit_table,
        error: *mut *mut perfkit_error,
    ) -> perfkit_status;
    pub fn perfkit_costs_write(
        costs: *const perfkit_costs,
        format: i32,
        options: *const perfkit_options,
        sink: *mut perfkit_sink,
        error: *mut *mut perfkit_error,
    ) -> perfkit_status;
    pub fn perfkit_costs_compare(
        base: *const perfkit_costs,
        change: *const perfkit_costs,
        options: *const perfkit_options,
        result: *mut *mut perfkit_result,
        error: *mut *mut perfkit_error,
    ) -> perfkit_status;
    pub fn perfkit_history_add(
        store: *const perfkit_store,
        paths: *const *const c_char,
        path_count: usize,
        sources: *const *const perfkit_source,
        source_count: usize,
        options: *const perfkit_options,
        result: *mut *mut perfkit_result,
        error: *mut *mut perfkit_error,
    ) -> perfkit_status;
    pub fn perfkit_history_check(
        store: *const perfkit_store,
        paths: *const *const c_char,
        path_count: usize,
        sources: *const *const perfkit_source,
        source_count: usize,
        options: *const perfkit_options,
        result: *mut *mut perfkit_result,
        error: *mut *mut perfkit_error,
    ) -> perfkit_status;
    pub fn perfkit_history_diff(
        store: *const perfkit_store,
        base: *const c_char,
        change: *const c_char,
        options: *const perfkit_options,
        result: *mut *mut perfkit_result,
        error: *mut *mut perfkit_error,
    ) -> perfkit_status;
    pub fn perfkit_history_show(
        store: *const perfkit_store,
        options: *const perfkit_options,
        result: *mut *mut perfkit_result,
        error: *mut *mut perfkit_error,
    ) -> perfkit_status;
    pub fn perfkit_history_export(
        store: *const perfkit_store,
        options: *const perfkit_options,
        sink: *mut perfkit_sink,
        result: *mut *mut perfkit_result,
        error: *mut *mut perfkit_error,
    ) -> perfkit_status;
    pub fn perfkit_render_history(
        store: *const perfkit_store,
        options: *const perfkit_options,
        sink: *mut perfkit_sink,
        result: *mut *mut perfkit_result,
        error: *mut *mut perfkit_error,
    ) -> perfkit_status;
    pub fn perfkit_history_prune(
        store: *const perfkit_store,
        options: *const perfkit_options,
        result: *mut *mut perfkit_result,
        error: *mut *mut perfkit_error,
    ) -> perfkit_status;
    pub fn perfkit_mark_begin();
    pub fn perfkit_mark_end(name: *const c_char);
    pub fn perfkit_record(
        arguments: *const *const c_char,
        argument_count: usize,
        folder: *const c_char,
        options: *const perfkit_options,
        result: *mut *mut perfkit_result,
        error: *mut *mut perfkit_error,
    ) -> perfkit_status;
    pub fn perfkit_valgrind_run(
        arguments: *const *const c_char,
        argument_count: usize,
        folder: *const c_char,
        options: *const perfkit_options,
        costs: *mut *mut perfkit_costs,
        error: *mut *mut perfkit_error,
    ) -> perfkit_status;
    pub fn perfkit_merge_pgo(
        paths: *const *const c_char,
        path_count: usize,
        sources: *const *const perfkit_source,
        source_count: usize,
        options: *const perfkit_options,
        sink: *mut perfkit_sink,
        result: *mut *mut perfkit_result,
        error: *mut *mut perfkit_error,
    ) -> perfkit_status;
    pub fn perfkit_merge_bolt(
        paths: *const *const c_char,
        path_count: usize,
        sources: *const *const perfkit_source,
        source_count: usize,
        options: *const perfkit_options,
        sink: *mut perfkit_sink,
        result: *mut *mut perfkit_result,
        error: *mut *mut perfkit_error,
    ) -> perfkit_status;
    pub fn perfkit_pgo_show(
        path: *const c_char,
        source: *const perfkit_source,
        options: *const perfkit_options,
        result: *mut *mut perfkit_result,
        error: *mut *mut perfkit_error,
    ) -> perfkit_status;
    pub fn perfkit_pgo_compare(
        base_path: *const c_char,
        base_source: *const perfkit_source,
        change_path: *const c_char,
        change_source: *const perfkit_source,
        options: *const perfkit_options,
        result: *mut *mut perfkit_result,
        error: *mut *mut perfkit_error,
    ) -> perfkit_status;
    pub fn perfkit_pipeline_run(
        recipe: *const c_char,
        options: *const perfkit_options,
        result: *mut *mut perfkit_result,
        error: *mut *mut perfkit_error,
    ) -> perfkit_status;
    pub fn perfkit_doctor(
        options: *const perfkit_options,
        result: *mut *mut perfkit_result,
        error: *mut *mut perfkit_error,
    ) -> perfkit_status;
}
