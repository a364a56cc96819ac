/* Streams a profile's events in batches, and adds up one column without a call per event.
 *
 *   ./events PROFILE
 */
#include <inttypes.h>
#include <perfkit/perfkit.h>
#include <stdio.h>
#include <string.h>

static perfkit_status add_self_times(const perfkit_table* batch, int64_t* sum,
                                     perfkit_error** error) {
  const size_t row_count = perfkit_table_row_count(batch);
  for (size_t index = 0; index < perfkit_table_column_count(batch); ++index) {
    perfkit_column column = {.size = sizeof column};
    const perfkit_status status = perfkit_table_column(batch, index, &column, error);
    if (status) return status;
    if (strcmp(column.key, "self_time") != 0) continue;
    for (size_t row = 0; row < row_count; ++row) {
      if (!column.missing || !column.missing[row]) *sum += column.integers[row];
    }
  }
  return PERFKIT_OK;
}

int main(int argc, char** argv) {
  if (argc != 2) {
    fputs("usage: events PROFILE\n", stderr);
    return 2;
  }
  perfkit_error* error = NULL;
  perfkit_profile* profile = NULL;
  perfkit_events* events = NULL;
  size_t count = 0;
  int64_t self_time = 0;

  perfkit_status status = perfkit_profile_open(argv[1], NULL, &profile, &error);
  if (!status) status = perfkit_events_open(profile, NULL, &events, &error);
  while (!status) {
    perfkit_table* batch = NULL;
    status = perfkit_events_next(events, &batch, &error);
    if (!batch) break;
    count += perfkit_table_row_count(batch);
    status = add_self_times(batch, &self_time, &error);
    perfkit_table_free(batch);
  }
  if (status) {
    fprintf(stderr, "%s\n", perfkit_error_message(error, NULL));
  } else {
    printf("%zu events, with a self time of %" PRId64 "\n", count, self_time);
  }

  perfkit_events_free(events);
  perfkit_profile_free(profile);
  perfkit_error_free(error);
  return status ? 1 : 0;
}
