/* The calls that run programs. A test whose name ends in "_with_TOOL" needs that tool. */
#include <string.h>

#include "check.h"

/* In a build without the drivers, checks that `status` says so, and the test ends there. */
static int is_built_in(perfkit_status status) {
  const int has_drivers = perfkit_has_feature("drivers");
  FAILS(status, has_drivers ? PERFKIT_OK : PERFKIT_NOT_BUILT_IN, has_drivers ? "" : "not built in");
  return has_drivers;
}

typedef struct {
  char text[3][4096]; /* By stream. */
} output;

static int32_t keep_output(void* context, int32_t stream, const void* bytes, size_t size) {
  char* text = ((output*)context)->text[stream];
  const size_t room = sizeof((output*)context)->text[0] - 1 - strlen(text);
  strncat(text, bytes, size < room ? size : room);
  return contains(text, "stop me");
}

static perfkit_options* inheriting(output* seen) {
  perfkit_options* options = new_options();
  OK(perfkit_options_set_flag(options, PERFKIT_OPTION_INHERIT_ENVIRONMENT, 1, &caught));
  if (seen != NULL) OK(perfkit_options_set_output(options, keep_output, seen, NULL, &caught));
  return options;
}

void test_a_failed_build_is_a_result(void) {
  output seen = {0};
  perfkit_options* options = inheriting(&seen);
  const char* build[] = {"sh", "-c", "echo $WORD; echo oops >&2; exit 3"};
  perfkit_result* result = NULL;
  OK(perfkit_options_add_text(options, PERFKIT_OPTION_ENVIRONMENT, "WORD=a=b", &caught));
  if (is_built_in(perfkit_record(build, 3, "profiles", options, &result, &caught))) {
    CHECK(fact_of(result, "exit_code") == 3);
    CHECK(equal(seen.text[1], "a=b\n") && equal(seen.text[2], "oops\n"));
    perfkit_result_free(result);
    build[2] = "echo stop me; exec sleep 600";
    FAILS(perfkit_record(build, 3, "profiles", options, &result, &caught), PERFKIT_CANCELLED, "");
  }
  perfkit_options_free(options);
}

void test_a_build_is_recorded_with_rustc(void) {
  perfkit_options* options = inheriting(NULL);
  const char* build[] = {"rustc", "--crate-type=lib", "--emit=metadata", "tiny.rs"};
  perfkit_result* result = NULL;
  perfkit_table* paths = NULL;
  perfkit_profile* profile = NULL;
  write_file("tiny.rs", "pub fn one() -> u8 { 1 }\n");
  if (is_built_in(perfkit_record(build, 4, "profiles", options, &result, &caught))) {
    OK(perfkit_result_table(result, "profiles", &paths, &caught));
    OK(perfkit_profile_open(text_at(paths, "path", 0), NULL, &profile, &caught));
  }
  perfkit_profile_free(profile);
  perfkit_table_free(paths);
  perfkit_result_free(result);
  perfkit_options_free(options);
}

void test_a_command_is_counted_with_valgrind(void) {
  perfkit_options* options = inheriting(NULL);
  const char* command[] = {"true"};
  perfkit_costs* costs = NULL;
  perfkit_table* totals = NULL;
  OK(perfkit_options_set_flag(options, PERFKIT_OPTION_SIMULATE_CACHES, 0, &caught));
  if (is_built_in(perfkit_valgrind_run(command, 1, "run", options, &costs, &caught))) {
    OK(perfkit_costs_table(costs, "totals", NULL, &totals, &caught));
    CHECK(perfkit_table_row_count(totals) == 1 && integer_at(totals, "total", 0) > 10000);
    perfkit_costs_free(costs);

    perfkit_error* failure = NULL;
    OK(perfkit_options_set_text(options, PERFKIT_OPTION_SHELL_TEXT, "exit 7", &caught));
    CHECK(perfkit_valgrind_run(NULL, 0, "run", options, &costs, &failure) != PERFKIT_OK);
    CHECK(equal(perfkit_error_reason(failure, NULL), "benchmark_exited"));
    CHECK(perfkit_error_reason_number(failure) == 7);
    perfkit_error_free(failure);
  }
  perfkit_table_free(totals);
  perfkit_options_free(options);
}

void test_bolt_profiles_are_merged(void) {
  perfkit_options* options = new_options();
  perfkit_source* source = source_of("1 main 0 1 work 0 1 10\n");
  const perfkit_source* sources[] = {source};
  const char* paths[] = {"a.fdata"};
  perfkit_sink* sink = new_memory();
  perfkit_result* result = NULL;
  write_file("a.fdata", "1 main 0 1 work 0 2 5\n");
  if (is_built_in(perfkit_merge_bolt(paths, 1, sources, 1, options, sink, &result, &caught))) {
    CHECK(equal(perfkit_sink_bytes(sink, NULL), "1 main 0 1 work 0 3 15\n"));
    CHECK(fact_of(result, "file_count") == 2);
    perfkit_result_free(result);
    perfkit_sink_free(sink);

    OK(perfkit_options_set_flag(options, PERFKIT_OPTION_DELETE_INPUTS, 1, &caught));
    OK(perfkit_sink_to_file("merged.fdata", &sink, &caught));
    OK(perfkit_merge_bolt(paths, 1, NULL, 0, options, sink, &result, &caught));
    CHECK(file_exists("merged.fdata") && !file_exists("a.fdata"));
  }
  perfkit_result_free(result);
  perfkit_sink_free(sink);
  perfkit_source_free(source);
  perfkit_options_free(options);
}

void test_a_program_is_trained_with_clang_19(void) {
  output seen = {0};
  perfkit_options* options = inheriting(&seen);
  perfkit_result* result = NULL;
  perfkit_table* profiles = NULL;
  perfkit_sink* sink = new_memory();
  write_file("app.c", "int main(void) { return 0; }\n");
  write_file("pgo.toml",
             "name = 'app'\npreset = 'clang'\ncompiler = 'clang-19'\nprogram = '{out}/app'\n"
             "build = '{compiler} {flags} app.c -o {program}'\ntrain = '{program}'\n");
  OK(perfkit_options_add_text(options, PERFKIT_OPTION_STAGES, "train", &caught));
  if (is_built_in(perfkit_pipeline_run("pgo.toml", options, &result, &caught))) {
    CHECK(contains(seen.text[1], "app.c"));
    OK(perfkit_result_table(result, "profiles", &profiles, &caught));
    perfkit_result_free(result);

    const char* paths[] = {text_at(profiles, "path", 0)};
    OK(perfkit_merge_pgo(paths, 1, NULL, 0, options, sink, &result, &caught));
    CHECK(memcmp(perfkit_sink_bytes(sink, NULL), "\xfflprofi", 7) == 0);
    perfkit_result_free(result);

    OK(perfkit_options_add_text(options, PERFKIT_OPTION_STAGES, "polish", &caught));
    REFUSES(perfkit_pipeline_run("pgo.toml", options, &result, &caught), "train, optimize");
  }
  perfkit_sink_free(sink);
  perfkit_table_free(profiles);
  perfkit_options_free(options);
}

void test_the_doctor_sees_only_the_given_path(void) {
  perfkit_options* options = new_options();
  perfkit_result* result = NULL;
  perfkit_table* tools = NULL;
  OK(perfkit_options_add_text(options, PERFKIT_OPTION_ENVIRONMENT, "PATH=empty", &caught));
  if (is_built_in(perfkit_doctor(options, &result, &caught))) {
    OK(perfkit_result_table(result, "rows", &tools, &caught));
    CHECK(perfkit_table_column_count(tools) == 7 && perfkit_table_row_count(tools) == 0);
  }
  perfkit_table_free(tools);
  perfkit_result_free(result);
  perfkit_options_free(options);
}
