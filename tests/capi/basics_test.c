/* Errors, options, cancellation, sources and sinks. */
#include <math.h>
#include <string.h>

#include "check.h"

void test_an_error_says_what_and_where(void) {
  perfkit_profile* profile = (perfkit_profile*)&profile;
  CHECK(perfkit_profile_open("absent", NULL, &profile, NULL) == PERFKIT_NOT_FOUND);
  CHECK(profile == NULL);

  write_file("bad.out", "# callgrind format\nevents: Ir\nfn=f\n1 oops\ntotals: 1\n");
  const char* paths[] = {"bad.out"};
  perfkit_costs* costs = NULL;
  perfkit_error* failure = NULL;
  size_t length = 0;
  CHECK(perfkit_costs_read(paths, 1, NULL, 0, NULL, &costs, &failure) == PERFKIT_DATA_LOSS);
  CHECK(equal(perfkit_error_path(failure, &length), "bad.out") && length == 7);
  CHECK(perfkit_error_line(failure) == 4 && perfkit_error_offset(failure) == -1);
  CHECK(equal(perfkit_error_reason(failure, NULL), ""));
  perfkit_error_free(failure);
}

void test_an_exception_becomes_a_status(void) {
  perfkit_table* table = NULL;
  FAILS(perfkit_table_new(NULL, 0, SIZE_MAX, &table, &caught), PERFKIT_FAILED, "perfkit_table_new");
}

void test_wrong_settings_are_named(void) {
  perfkit_options* options = new_options();
  REFUSES(perfkit_options_set_flag(options, 99999, 1, &caught), "no option numbered 99999");
  REFUSES(perfkit_options_set_text(options, PERFKIT_OPTION_TOP, "3", &caught), "set_integer");
  REFUSES(perfkit_options_set_integer(options, PERFKIT_OPTION_TOP, -1, &caught), "negative");
  REFUSES(perfkit_options_set_real(options, PERFKIT_OPTION_METRIC, NAN, &caught), "finite");

  perfkit_profile* profile = recording_profile();
  perfkit_set* set = set_of(profile);
  perfkit_summary* summary = NULL;
  perfkit_events* events = NULL;
  perfkit_set* limited = NULL;
  OK(perfkit_options_set_text(options, PERFKIT_OPTION_BY, "colour", &caught));
  REFUSES(perfkit_set_summarize(set, options, &summary, &caught), "label, item, module");
  OK(perfkit_options_set_integer(options, PERFKIT_OPTION_THREAD_ID, INT64_MAX, &caught));
  REFUSES(perfkit_events_open(profile, options, &events, &caught), "THREAD_ID is too large");
  OK(perfkit_options_add_text(options, PERFKIT_OPTION_LIMITS, "patience=3", &caught));
  REFUSES(perfkit_set_new(options, &limited, &caught), "unpacked_bytes");

  perfkit_set_free(set);
  perfkit_profile_free(profile);
  perfkit_options_free(options);
}

void test_limits_apply(void) {
  perfkit_options* options = new_options();
  perfkit_profile* profile = NULL;
  OK(perfkit_options_add_text(options, PERFKIT_OPTION_LIMITS, "unpacked_bytes=1k", &caught));
  FAILS(perfkit_profile_open(recording, options, &profile, &caught), PERFKIT_RESOURCE_EXHAUSTED,
        "unpacked_bytes");
  perfkit_options_free(options);
}

void test_a_remedy_is_data(void) {
  perfkit_options* options = new_options();
  perfkit_profile* profile = NULL;
  perfkit_error* failure = NULL;
  OK(perfkit_options_add_text(options, PERFKIT_OPTION_LIMITS, "unpacked_bytes=1k", &caught));
  CHECK(perfkit_profile_open(recording, options, &profile, &failure) != PERFKIT_OK);
  CHECK(contains(perfkit_error_message(failure, NULL),
                 "raise it with unpacked_bytes=N in PERFKIT_OPTION_LIMITS"));
  CHECK(perfkit_error_remedy_form(failure, 0) == PERFKIT_REMEDY_SETTING);
  CHECK(perfkit_error_remedy_option(failure, 0) == PERFKIT_OPTION_LIMITS);
  CHECK(equal(perfkit_error_remedy_value(failure, 0, NULL), "unpacked_bytes=N"));
  CHECK(perfkit_error_remedy_form(failure, 1) == PERFKIT_REMEDY_NONE);
  perfkit_error_free(failure);

  CHECK(perfkit_options_set_integer(options, PERFKIT_OPTION_TOP, -1, &failure) != PERFKIT_OK);
  CHECK(equal(perfkit_error_message(failure, NULL),
              "perfkit_options_set_integer: PERFKIT_OPTION_TOP cannot be negative"));
  CHECK(equal(perfkit_error_prose(failure, 0, NULL), ""));
  CHECK(equal(perfkit_error_prose(failure, 1, NULL), " cannot be negative"));
  CHECK(equal(perfkit_error_prose(failure, SIZE_MAX, NULL), ""));
  perfkit_error_free(failure);

  failure = perfkit_error_new(PERFKIT_FAILED, "plain");
  CHECK(equal(perfkit_error_prose(failure, 0, NULL), "plain"));
  CHECK(perfkit_error_remedy_option(failure, 0) == 0);
  perfkit_error_free(failure);
  perfkit_options_free(options);
}

typedef struct {
  int destroyed;
  int calls;
  int32_t answer;
} watcher;

static int32_t on_progress(void* context, const char* task, uint64_t done, uint64_t total) {
  watcher* self = context;
  CHECK(task[0] != '\0' && (total == 0 || done <= total));
  ++self->calls;
  return self->answer;
}

void test_progress_can_stop_one_call(void) {
  watcher seen = {0};
  perfkit_options* options = new_options();
  perfkit_profile* profile = NULL;
  OK(perfkit_options_set_progress(options, on_progress, &seen, count_destruction, &caught));
  seen.answer = 1;
  FAILS(perfkit_profile_open(recording, options, &profile, &caught), PERFKIT_CANCELLED, "");
  CHECK(seen.calls == 1);
  seen.answer = 0;
  OK(perfkit_profile_open(recording, options, &profile, &caught));
  CHECK(seen.calls > 1);

  /* A stream keeps the callback, and a profile does not. */
  perfkit_events* events = NULL;
  OK(perfkit_events_open(profile, options, &events, &caught));
  perfkit_options_free(options);
  CHECK(seen.destroyed == 0);
  perfkit_events_free(events);
  CHECK(seen.destroyed == 1);
  perfkit_profile_free(profile);
}

void test_a_refused_callback_is_destroyed(void) {
  int destroyed = 0;
  perfkit_sink* sink = NULL;
  REFUSES(perfkit_options_set_progress(NULL, on_progress, &destroyed, count_destruction, &caught),
          "");
  REFUSES(perfkit_options_set_output(NULL, NULL, &destroyed, count_destruction, &caught), "");
  REFUSES(perfkit_sink_to_callback(NULL, &destroyed, count_destruction, &sink, &caught), "");
  CHECK(destroyed == 3);
}

void test_a_cancelled_call_leaves_no_file(void) {
  perfkit_profile* profile = recording_profile();
  perfkit_set* set = set_of(profile);
  perfkit_options* options = new_options();
  perfkit_token* token = NULL;
  perfkit_sink* file = NULL;
  OK(perfkit_token_new(&token, &caught));
  OK(perfkit_options_set_token(options, token, &caught));
  perfkit_token_cancel(token);
  perfkit_token_free(token);
  OK(perfkit_sink_to_file("trace.json", &file, &caught));

  FAILS(perfkit_render_trace(set, options, file, NULL, &caught), PERFKIT_CANCELLED, "");
  CHECK(!file_exists("trace.json"));
  OK(perfkit_options_set_token(options, NULL, &caught));
  OK(perfkit_render_trace(set, options, file, NULL, &caught));
  CHECK(file_exists("trace.json"));

  perfkit_sink_free(file);
  perfkit_options_free(options);
  perfkit_set_free(set);
  perfkit_profile_free(profile);
}

static int32_t refuse_bytes(void* context, const void* bytes, size_t size) {
  return context == NULL && bytes != NULL && size > 0;
}

void test_bytes_go_from_sources_to_sinks(void) {
  perfkit_source* source = source_of("some bytes");
  char part[6] = {0};
  CHECK(perfkit_source_size(source) == 10);
  OK(perfkit_source_read(source, 5, part, 5, &caught));
  CHECK(equal(part, "bytes"));
  REFUSES(perfkit_source_read(source, 6, part, 5, &caught), "ends at byte 10");
  REFUSES(perfkit_source_read(source, UINT64_MAX, part, 2, &caught), "ends at byte 10");

  perfkit_sink* sink = new_memory();
  OK(perfkit_source_write(source, NULL, sink, &caught));
  OK(perfkit_source_write(source, NULL, sink, &caught));
  CHECK(equal(perfkit_sink_bytes(sink, NULL), "some bytes"));
  perfkit_sink_free(sink);

  OK(perfkit_sink_to_callback(refuse_bytes, NULL, NULL, &sink, &caught));
  FAILS(perfkit_source_write(source, NULL, sink, &caught), PERFKIT_CANCELLED, "callback");
  perfkit_sink_free(sink);

  OK(perfkit_sink_to_file("odd \xff%.gz", &sink, &caught));
  OK(perfkit_source_write(source, NULL, sink, &caught));
  perfkit_sink_free(sink);
  perfkit_source_free(source);
  OK(perfkit_source_open("odd \xff%.gz", NULL, &source, &caught));
  OK(perfkit_source_read(source, 0, part, 2, &caught));
  CHECK(memcmp(part, "\x1f\x8b", 2) == 0);
  perfkit_source_free(source);
}
