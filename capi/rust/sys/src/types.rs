//! The header's handles, callbacks and structs.

use std::ffi::{c_char, c_int, c_void};
use std::marker::{PhantomData, PhantomPinned};

macro_rules! opaque {
    ($($name:ident),*) => {$(
        #[repr(C)]
        pub struct $name {
            _data: [u8; 0],
            _marker: PhantomData<(*mut u8, PhantomPinned)>,
        }
    )*};
}

opaque! {
    perfkit_cache, perfkit_costs, perfkit_error, perfkit_events, perfkit_id, perfkit_listing,
    perfkit_options, perfkit_profile, perfkit_result, perfkit_set, perfkit_sink, perfkit_source,
    perfkit_store, perfkit_summary, perfkit_table, perfkit_token, perfkit_tree,
    ArrowArray, ArrowSchema
}

pub type perfkit_status = i32;

pub type perfkit_destroy_fn = Option<unsafe extern "C" fn(context: *mut c_void)>;
pub type perfkit_progress_fn = Option<
    unsafe extern "C" fn(context: *mut c_void, task: *const c_char, done: u64, total: u64) -> i32,
>;
pub type perfkit_output_fn = Option<
    unsafe extern "C" fn(
        context: *mut c_void,
        stream: i32,
        bytes: *const c_void,
        size: usize,
    ) -> i32,
>;
pub type perfkit_write_fn =
    Option<unsafe extern "C" fn(context: *mut c_void, bytes: *const c_void, size: usize) -> i32>;
pub type perfkit_take_fn = Option<
    unsafe extern "C" fn(
        context: *mut c_void,
        index: usize,
        profile: *mut perfkit_profile,
        error: *mut perfkit_error,
    ) -> i32,
>;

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
pub struct perfkit_store_callbacks {
    pub size: usize,
    pub context: *mut c_void,
    pub destroy: perfkit_destroy_fn,
    pub put: Option<
        unsafe extern "C" fn(
            context: *mut c_void,
            key: *const c_char,
            bytes: *const perfkit_source,
            error: *mut *mut perfkit_error,
        ) -> perfkit_status,
    >,
    pub get: Option<
        unsafe extern "C" fn(
            context: *mut c_void,
            key: *const c_char,
            bytes: *mut *mut perfkit_source,
            error: *mut *mut perfkit_error,
        ) -> perfkit_status,
    >,
    pub exists: Option<
        unsafe extern "C" fn(
            context: *mut c_void,
            key: *const c_char,
            exists: *mut i32,
            error: *mut *mut perfkit_error,
        ) -> perfkit_status,
    >,
    pub list: Option<
        unsafe extern "C" fn(
            context: *mut c_void,
            prefix: *const c_char,
            listing: *mut perfkit_listing,
            error: *mut *mut perfkit_error,
        ) -> perfkit_status,
    >,
    pub remove: Option<
        unsafe extern "C" fn(
            context: *mut c_void,
            key: *const c_char,
            error: *mut *mut perfkit_error,
        ) -> perfkit_status,
    >,
}

#[repr(C)]
pub struct ArrowArrayStream {
    pub get_schema:
        Option<unsafe extern "C" fn(stream: *mut ArrowArrayStream, out: *mut ArrowSchema) -> c_int>,
    pub get_next:
        Option<unsafe extern "C" fn(stream: *mut ArrowArrayStream, out: *mut ArrowArray) -> c_int>,
    pub get_last_error:
        Option<unsafe extern "C" fn(stream: *mut ArrowArrayStream) -> *const c_char>,
    pub release: Option<unsafe extern "C" fn(stream: *mut ArrowArrayStream)>,
    pub private_data: *mut c_void,
}
