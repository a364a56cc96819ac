/* Prints what changed as Markdown, and exits with 3 if the build got more than 5% slower.
 *
 *   ./diff_gate BASE CHANGE
 */
#include <perfkit/perfkit.h>
#include <stdio.h>

static int32_t write_to_file(void* file, const void* bytes, size_t size) {
  return fwrite(bytes, 1, size, file) != size;
}

int main(int argc, char** argv) {
  if (argc != 3) {
    fputs("usage: diff_gate BASE CHANGE\n", stderr);
    return 2;
  }
  perfkit_error* error = NULL;
  perfkit_options* options = NULL;
  perfkit_set* base = NULL;
  perfkit_set* change = NULL;
  perfkit_result* diff = NULL;
  perfkit_sink* out = NULL;

  perfkit_status status = perfkit_options_new(&options, &error);
  if (!status) status = perfkit_options_set_integer(options, PERFKIT_OPTION_TOP, 10, &error);
  if (!status) status = perfkit_options_set_real(options, PERFKIT_OPTION_FAIL_ABOVE, 5, &error);
  if (!status) status = perfkit_set_open(argv[1], options, &base, &error);
  if (!status) status = perfkit_set_open(argv[2], options, &change, &error);
  if (!status) status = perfkit_set_diff(base, change, options, &diff, &error);
  if (!status) status = perfkit_sink_to_callback(write_to_file, stdout, NULL, &out, &error);
  if (!status) status = perfkit_result_write(diff, PERFKIT_FORMAT_MARKDOWN, options, out, &error);
  if (status) fprintf(stderr, "%s\n", perfkit_error_message(error, NULL));
  const int verdict = perfkit_result_tripped(diff) ? 3 : 0;

  perfkit_sink_free(out);
  perfkit_result_free(diff);
  perfkit_set_free(change);
  perfkit_set_free(base);
  perfkit_options_free(options);
  perfkit_error_free(error);
  return status ? 1 : verdict;
}
