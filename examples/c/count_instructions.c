/* Counts the instructions that a command executes, under Valgrind.
 *
 *   ./count_instructions FOLDER COMMAND...
 */
#include <inttypes.h>
#include <perfkit/perfkit.h>
#include <stdio.h>

int main(int argc, char** argv) {
  if (argc < 3) {
    fputs("usage: count_instructions FOLDER COMMAND...\n", stderr);
    return 2;
  }
  const char* const* command = (const char* const*)argv + 2;
  perfkit_error* error = NULL;
  perfkit_options* options = NULL;
  perfkit_costs* costs = NULL;
  perfkit_table* totals = NULL;
  int64_t count = 0;

  perfkit_status status = perfkit_options_new(&options, &error);
  if (!status) {
    status = perfkit_options_set_flag(options, PERFKIT_OPTION_INHERIT_ENVIRONMENT, 1, &error);
  }
  if (!status) status = perfkit_valgrind_run(command, argc - 2, argv[1], options, &costs, &error);
  if (!status) status = perfkit_costs_table(costs, "totals", NULL, &totals, &error);
  if (!status) status = perfkit_table_integer(totals, "total", 0, &count, &error);
  if (status) {
    fprintf(stderr, "%s\n", perfkit_error_message(error, NULL));
  } else {
    printf("%" PRId64 " instructions\n", count);
  }

  perfkit_table_free(totals);
  perfkit_costs_free(costs);
  perfkit_options_free(options);
  perfkit_error_free(error);
  return status ? 1 : 0;
}
