/* Prints a profile's summary as JSON, as a program outside the project would. */
#include <perfkit/perfkit.h>
#include <stdio.h>

int main(int argc, char** argv) {
  if (argc != 2) return 2;
  perfkit_error* error = NULL;
  perfkit_set* set = NULL;
  perfkit_summary* summary = NULL;
  perfkit_sink* sink = NULL;
  const int failed = perfkit_set_open(argv[1], NULL, &set, &error) ||
                     perfkit_set_summarize(set, NULL, &summary, &error) ||
                     perfkit_sink_to_memory(&sink, &error) ||
                     perfkit_summary_write(summary, PERFKIT_FORMAT_JSON, NULL, sink, &error);
  if (failed) {
    fprintf(stderr, "%s\n", perfkit_error_message(error, NULL));
  } else {
    fputs(perfkit_sink_bytes(sink, NULL), stdout);
  }
  perfkit_sink_free(sink);
  perfkit_summary_free(summary);
  perfkit_set_free(set);
  perfkit_error_free(error);
  return failed;
}
