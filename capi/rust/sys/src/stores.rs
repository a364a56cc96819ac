//! Stores and the cache.

use crate::types::*;
use std::ffi::{c_char, c_void};

extern "C" {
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
}
