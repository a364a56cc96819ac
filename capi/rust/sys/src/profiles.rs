//! Self-profiles, their analyses and their views.

use crate::types::*;
use std::ffi::c_char;

extern "C" {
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
    pub fn perfkit_events_table(
        events: *const perfkit_events,
        name: *const c_char,
        table: *mut *mut perfkit_table,
        error: *mut *mut perfkit_error,
    ) -> perfkit_status;
    pub fn perfkit_events_next(
        events: *mut perfkit_events,
        batch: *mut *mut perfkit_table,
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
}
