//! Errors, options, bytes, tables and results.

use crate::types::*;
use std::ffi::{c_char, c_void};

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
}
