//! Simulated counts, and the calls that run programs.

use crate::types::*;
use std::ffi::c_char;

extern "C" {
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
