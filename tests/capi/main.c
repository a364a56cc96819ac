/* Runs one test in the current folder, which must be empty: c_tests TEST RECORDING. */
#include <dlfcn.h>
#include <string.h>

#include "check.h"

int main(int argc, char** argv) {
  CHECK(argc == 3);
  recording = argv[2];
  const void* symbol = dlsym(dlopen(NULL, RTLD_NOW), argv[1]);
  CHECK(symbol != NULL);
  void (*test)(void) = NULL;
  memcpy((void*)&test, (const void*)&symbol, sizeof test);
  test();
  return 0;
}
