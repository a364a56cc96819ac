/* Prints the ten queries that took the compiler longest.
 *
 *   cc summarize.c $(pkg-config --cflags --libs perfkit-c) -o summarize
 *   ./summarize PROFILE_OR_FOLDER
 */
#include <inttypes.h>
#include <perfkit/perfkit.h>
#include <stdio.h>

static perfkit_status print_rows(const perfkit_table* rows, perfkit_error** error) {
  perfkit_status status = PERFKIT_OK;
  for (size_t row = 0; !status && row < perfkit_table_row_count(rows) && row < 10; ++row) {
    const char* label = NULL;
    int64_t self_time = 0;
    status = perfkit_table_text(rows, "label", row, &label, NULL, error);
    if (!status) status = perfkit_table_integer(rows, "self_time", row, &self_time, error);
    if (!status) printf("%14" PRId64 "  %s\n", self_time, label);
  }
  return status;
}

int main(int argc, char** argv) {
  if (argc != 2) {
    fputs("usage: summarize PROFILE_OR_FOLDER\n", stderr);
    return 2;
  }
  perfkit_error* error = NULL;
  perfkit_set* profiles = NULL;
  perfkit_summary* summary = NULL;
  perfkit_table* rows = NULL;

  perfkit_status status = perfkit_set_open(argv[1], NULL, &profiles, &error);
  if (!status) status = perfkit_set_summarize(profiles, NULL, &summary, &error);
  if (!status) status = perfkit_summary_table(summary, "rows", NULL, &rows, &error);
  if (!status) status = print_rows(rows, &error);
  if (status) fprintf(stderr, "%s\n", perfkit_error_message(error, NULL));

  perfkit_table_free(rows);
  perfkit_summary_free(summary);
  perfkit_set_free(profiles);
  perfkit_error_free(error);
  return status ? 1 : 0;
}
