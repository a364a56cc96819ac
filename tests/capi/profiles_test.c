/* Profiles, summaries, diffs and views. */
#include <stdio.h>

#include "check.h"

static perfkit_table* table_of(const perfkit_summary* summary, const char* name,
                               const perfkit_options* options) {
  perfkit_table* table = NULL;
  OK(perfkit_summary_table(summary, name, options, &table, &caught));
  return table;
}

static int64_t summed(const perfkit_summary* summary, const char* name, const char* key) {
  perfkit_table* table = table_of(summary, name, NULL);
  const int64_t sum = sum_of(table, key);
  perfkit_table_free(table);
  return sum;
}

void test_events_add_up_to_the_summary(void) {
  perfkit_profile* profile = recording_profile();
  perfkit_summary* summary = summary_of(profile);
  perfkit_options* options = new_options();
  perfkit_events* events = NULL;
  perfkit_table* table = NULL;
  int64_t count = 0;
  int64_t self_time = 0;
  OK(perfkit_options_set_integer(options, PERFKIT_OPTION_BATCH_ROWS, 9999, &caught));
  OK(perfkit_events_open(profile, options, &events, &caught));
  for (;;) {
    OK(perfkit_events_next(events, &table, &caught));
    if (table == NULL) break;
    CHECK(integer_at(table, "index", 0) == count);
    count += (int64_t)perfkit_table_row_count(table);
    self_time += sum_of(table, "self_time");
    perfkit_table_free(table);
  }
  CHECK(count > 9999 && self_time == summed(summary, "rows", "self_time"));
  OK(perfkit_profile_table(profile, "facts", &table, &caught));
  CHECK(integer_at(table, "event_count", 0) == count && equal(text_at(table, "unit", 0), "ns"));
  CHECK(contains(text_at(table, "cmd", 0), "--crate-name"));

  perfkit_table_free(table);
  perfkit_events_free(events);
  perfkit_options_free(options);
  perfkit_summary_free(summary);
  perfkit_profile_free(profile);
}

void test_a_summary_gives_its_tables(void) {
  perfkit_options* options = new_options();
  perfkit_set* set = NULL;
  perfkit_summary* summary = NULL;
  perfkit_source* junk = source_of("not a profile");
  OK(perfkit_set_open(recording, NULL, &set, &caught));
  OK(perfkit_set_add_source(set, junk, &caught));
  OK(perfkit_options_set_text(options, PERFKIT_OPTION_BY, "item", &caught));
  OK(perfkit_options_set_integer(options, PERFKIT_OPTION_TOP, 5, &caught));
  OK(perfkit_set_summarize(set, options, &summary, &caught));

  perfkit_table* table = table_of(summary, "rows", options);
  CHECK(perfkit_table_row_count(table) == 6);
  CHECK(sum_of(table, "self_time") == summed(summary, "rows", "self_time"));
  perfkit_table_free(table);
  table = table_of(summary, "sections", NULL);
  CHECK(equal(text_at(table, "name", 0), "Frontend"));
  perfkit_table_free(table);
  table = table_of(summary, "diagnostics", NULL);
  CHECK(contains(text_at(table, "message", 0), "given text"));
  perfkit_table_free(table);
  CHECK(summed(summary, "crates", "total_time") == summed(summary, "facts", "total_time"));
  CHECK(summed(summary, "artifact_sizes", "value") > 0 &&
        summed(summary, "phases", "self_time") > 0);
  REFUSES(perfkit_summary_table(summary, "row", NULL, &table, &caught), "rows facts sections");

  perfkit_profile* profile = NULL;
  CHECK(perfkit_set_size(set) == 2);
  FAILS(perfkit_set_profile(set, 1, NULL, &profile, &caught), PERFKIT_DATA_LOSS, "given text");
  REFUSES(perfkit_set_profile(set, 2, NULL, &profile, &caught), "no member 2");
  perfkit_summary_free(summary);
  perfkit_source_free(junk);
  perfkit_set_free(set);
  perfkit_options_free(options);
}

void test_a_saved_summary_reads_back(void) {
  perfkit_profile* profile = recording_profile();
  perfkit_summary* summary = summary_of(profile);
  perfkit_summary* again = NULL;
  perfkit_sink* sink = new_memory();
  OK(perfkit_summary_write(summary, PERFKIT_FORMAT_JSON, NULL, sink, &caught));
  perfkit_source* saved = source_of(perfkit_sink_bytes(sink, NULL));
  OK(perfkit_summary_read(saved, NULL, &again, &caught));
  CHECK(summed(again, "rows", "time") == summed(summary, "rows", "time"));
  OK(perfkit_summary_write_site_json(again, NULL, sink, &caught));
  CHECK(contains(perfkit_sink_bytes(sink, NULL), "percent_total_time"));

  perfkit_source_free(saved);
  perfkit_sink_free(sink);
  perfkit_summary_free(again);
  perfkit_summary_free(summary);
  perfkit_profile_free(profile);
}

static perfkit_summary* summary_lasting(int seconds) {
  char json[128];
  snprintf(json, sizeof json,
           "{\"query_data\":[],\"artifact_sizes\":[],\"total_time\":{\"secs\":%d,\"nanos\":0}}",
           seconds);
  perfkit_source* source = source_of(json);
  perfkit_summary* summary = NULL;
  OK(perfkit_summary_read(source, NULL, &summary, &caught));
  perfkit_source_free(source);
  return summary;
}

void test_a_diff_trips_its_gate(void) {
  perfkit_summary* base = summary_lasting(10);
  perfkit_summary* change = summary_lasting(11);
  perfkit_options* options = new_options();
  for (int percent = 5; percent <= 15; percent += 10) {
    perfkit_result* diff = NULL;
    OK(perfkit_options_set_real(options, PERFKIT_OPTION_FAIL_ABOVE, percent, &caught));
    OK(perfkit_summary_diff(base, change, options, &diff, &caught));
    CHECK(perfkit_result_tripped(diff) == (percent < 10));
    CHECK(equal(perfkit_result_verdict(diff, NULL), percent < 10 ? "tripped" : "passed"));
    CHECK(fact_of(diff, "change_total_time") == INT64_C(11000000000));
    perfkit_result_free(diff);
  }
  perfkit_options_free(options);
  perfkit_summary_free(change);
  perfkit_summary_free(base);
}

void test_a_diff_has_sections_artifacts_and_crates(void) {
  perfkit_profile* profile = recording_profile();
  perfkit_set* runs = set_of(profile);
  perfkit_summary* empty = summary_lasting(1);
  perfkit_summary* real = summary_of(profile);
  perfkit_result* diff = NULL;
  perfkit_table* table = NULL;
  OK(perfkit_set_add_profile(runs, profile, &caught));
  OK(perfkit_set_diff(runs, runs, NULL, &diff, &caught));
  OK(perfkit_result_table(diff, "sections", &table, &caught));
  CHECK(equal(text_at(table, "name", 0), "Frontend") && integer_at(table, "base", 0) > 0);
  CHECK(integer_at(table, "difference", 0) == 0 && integer_at(table, "within_noise", 0) == 1);
  perfkit_table_free(table);
  OK(perfkit_result_table(diff, "crates", &table, &caught));
  CHECK(equal(column_named(table, "change").unit, "ns"));
  perfkit_table_free(table);
  perfkit_result_free(diff);

  OK(perfkit_summary_diff(empty, real, NULL, &diff, &caught));
  OK(perfkit_result_table(diff, "artifact_sizes", &table, &caught));
  CHECK(column_named(table, "base").missing[0] && sum_of(table, "change") > 0);
  CHECK(sum_of(table, "difference") == sum_of(table, "change"));

  perfkit_table_free(table);
  perfkit_result_free(diff);
  perfkit_summary_free(real);
  perfkit_summary_free(empty);
  perfkit_set_free(runs);
  perfkit_profile_free(profile);
}

void test_a_result_lists_its_tables(void) {
  perfkit_summary* summary = summary_lasting(1);
  perfkit_result* diff = NULL;
  size_t length = 0;
  OK(perfkit_summary_diff(summary, summary, NULL, &diff, &caught));
  CHECK(equal(perfkit_result_table_name(diff, 0, &length), "rows") && length == 4);
  CHECK(equal(perfkit_result_table_name(diff, 9, NULL), "gates"));
  CHECK(equal(perfkit_result_table_name(diff, 10, &length), "") && length == 0);
  perfkit_result_free(diff);
  perfkit_summary_free(summary);
}

void test_repeated_runs_are_aggregated(void) {
  perfkit_profile* profile = recording_profile();
  perfkit_set* runs = set_of(profile);
  perfkit_result* result = NULL;
  perfkit_sink* sink = new_memory();
  OK(perfkit_set_add_profile(runs, profile, &caught));
  OK(perfkit_set_aggregate(runs, NULL, &result, &caught));
  OK(perfkit_result_write(result, PERFKIT_FORMAT_CSV, NULL, sink, &caught));
  CHECK(contains(perfkit_sink_bytes(sink, NULL), "\ntypeck,"));
  perfkit_result_free(result);
  OK(perfkit_set_diff(runs, runs, NULL, &result, &caught));
  CHECK(fact_of(result, "within_noise") == 1);

  perfkit_result_free(result);
  perfkit_sink_free(sink);
  perfkit_set_free(runs);
  perfkit_profile_free(profile);
}

void test_every_view_is_drawn(void) {
  perfkit_profile* profile = recording_profile();
  perfkit_set* set = set_of(profile);
  perfkit_options* options = new_options();
  perfkit_sink* sink = new_memory();
  perfkit_tree* tree = NULL;
  perfkit_result* result = NULL;
  OK(perfkit_options_set_text(options, PERFKIT_OPTION_TITLE, "Our title", &caught));
  OK(perfkit_set_tree(set, options, &tree, &caught));

  OK(perfkit_render_folded(tree, options, sink, &caught));
  CHECK(contains(perfkit_sink_bytes(sink, NULL), "\nrustc;"));
  OK(perfkit_render_flame_graph(tree, tree, options, sink, &caught));
  CHECK(contains(perfkit_sink_bytes(sink, NULL), "Our title"));
  OK(perfkit_render_schedule(profile, NULL, options, sink, NULL, &caught));
  CHECK(contains(perfkit_sink_bytes(sink, NULL), "Our title"));
  OK(perfkit_render_report(set, NULL, options, sink, NULL, &caught));
  CHECK(contains(perfkit_sink_bytes(sink, NULL), "Our title"));

  OK(perfkit_options_set_integer(options, PERFKIT_OPTION_MINIMUM_DURATION, 1000, &caught));
  OK(perfkit_render_trace(set, options, sink, &result, &caught));
  CHECK(fact_of(result, "intervals_dropped") > 0 && fact_of(result, "minimum_duration") == 1000);
  perfkit_result_free(result);

  OK(perfkit_options_add_text(options, PERFKIT_OPTION_QUERY, "minimum_duration=500", &caught));
  OK(perfkit_render_view(profile, NULL, "crox", options, sink, &result, &caught));
  CHECK(fact_of(result, "is_download") == 1);
  REFUSES(perfkit_render_view(profile, NULL, "flamegraph", options, sink, NULL, &caught),
          "minimum_duration");

  perfkit_result_free(result);
  perfkit_tree_free(tree);
  perfkit_sink_free(sink);
  perfkit_options_free(options);
  perfkit_set_free(set);
  perfkit_profile_free(profile);
}

void test_fail_above_gates_simulated_counts_too(void) {
  perfkit_costs* base = costs_with_work(90);
  perfkit_costs* change = costs_with_work(110);
  perfkit_options* options = new_options();
  perfkit_result* result = NULL;
  OK(perfkit_options_set_real(options, PERFKIT_OPTION_FAIL_ABOVE, 19, &caught));
  OK(perfkit_costs_compare(base, change, options, &result, &caught));
  CHECK(perfkit_result_tripped(result));
  perfkit_result_free(result);
  perfkit_options_free(options);
  perfkit_costs_free(change);
  perfkit_costs_free(base);
}

void test_compared_counts_have_totals_and_regions(void) {
  perfkit_costs* base = costs_with_work(90);
  perfkit_costs* change = costs_with_work(110);
  perfkit_options* options = new_options();
  perfkit_result* result = NULL;
  OK(perfkit_costs_compare(base, change, NULL, &result, &caught));
  for (int by_region = 0; by_region <= 1; ++by_region) {
    perfkit_table* table = NULL;
    OK(perfkit_result_table(result, by_region ? "regions" : "totals", &table, &caught));
    CHECK(equal(text_at(table, "event", 0), "Ir") && integer_at(table, "base", 0) == 100);
    CHECK(integer_at(table, "difference", 0) == 20);
    CHECK(column_named(table, "percent").reals[0] == 20);
    perfkit_table_free(table);
  }
  perfkit_result_free(result);
  OK(perfkit_options_set_text(options, PERFKIT_OPTION_EVENT, "Dr", &caught));
  REFUSES(perfkit_costs_compare(base, change, options, &result, &caught), "Dr");

  perfkit_options_free(options);
  perfkit_costs_free(change);
  perfkit_costs_free(base);
}

void test_simulated_counts_are_compared(void) {
  perfkit_costs* base = costs_with_work(90);
  perfkit_costs* change = costs_with_work(100);
  perfkit_options* options = new_options();
  perfkit_table* table = NULL;
  perfkit_tree* tree = NULL;
  perfkit_result* result = NULL;
  OK(perfkit_costs_table(base, "rows", NULL, &table, &caught));
  CHECK(equal(text_at(table, "function", 0), "work"));
  perfkit_table_free(table);
  OK(perfkit_costs_table(base, "regions", NULL, &table, &caught));
  CHECK(equal(text_at(table, "event", 0), "Ir") && integer_at(table, "total", 0) == 100);
  perfkit_table_free(table);
  OK(perfkit_costs_tree(change, NULL, &tree, &caught));
  OK(perfkit_tree_table(tree, "rows", &table, &caught));
  CHECK(integer_at(table, "inclusive", 0) == 110 && sum_of(table, "self") == 110);
  CHECK(column_named(table, "parent").missing[0] && integer_at(table, "parent", 1) == 0);

  OK(perfkit_options_add_text(options, PERFKIT_OPTION_PERCENT_GATES, "20", &caught));
  OK(perfkit_costs_compare(base, change, options, &result, &caught));
  CHECK(!perfkit_result_tripped(result));
  perfkit_result_free(result);
  OK(perfkit_options_add_text(options, PERFKIT_OPTION_COUNT_GATES, "Ir=9", &caught));
  OK(perfkit_costs_compare(base, change, options, &result, &caught));
  CHECK(perfkit_result_tripped(result));

  perfkit_result_free(result);
  perfkit_table_free(table);
  perfkit_tree_free(tree);
  perfkit_options_free(options);
  perfkit_costs_free(change);
  perfkit_costs_free(base);
}
