/* Keeps a profile in a folder or bucket, under rustc-perf's key for a full debug build.
 *
 *   ./store STORE PROFILE COMMIT BENCHMARK
 */
#include <perfkit/perfkit.h>
#include <stdio.h>

int main(int argc, char** argv) {
  if (argc != 5) {
    fputs("usage: store STORE PROFILE COMMIT BENCHMARK\n", stderr);
    return 2;
  }
  const char* target = "x86_64-unknown-linux-gnu";
  perfkit_error* error = NULL;
  perfkit_options* options = NULL;
  perfkit_store* store = NULL;
  perfkit_source* profile = NULL;
  perfkit_id* id = NULL;

  perfkit_status status = perfkit_options_new(&options, &error);
  if (!status) {
    status = perfkit_options_set_flag(options, PERFKIT_OPTION_STORE_FROM_ENVIRONMENT, 1, &error);
  }
  if (!status) status = perfkit_store_open(argv[1], options, &store, &error);
  if (!status) status = perfkit_source_open(argv[2], options, &profile, &error);
  if (!status) {
    status = perfkit_id_new(argv[3], argv[4], "debug", "full", target, "llvm", 1, &id, &error);
  }
  if (!status) status = perfkit_store_put(store, id, profile, options, &error);
  if (status) {
    fprintf(stderr, "%s\n", perfkit_error_message(error, NULL));
  } else {
    puts(perfkit_id_key(id, NULL));
  }

  perfkit_id_free(id);
  perfkit_source_free(profile);
  perfkit_store_free(store);
  perfkit_options_free(options);
  perfkit_error_free(error);
  return status ? 1 : 0;
}
