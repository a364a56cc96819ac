#include "variables.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static int Sets(const char* entry, const char* name) {
  return strncmp(entry, name, strlen(name)) == 0 && entry[strlen(name)] == '=';
}

const char* Variable(const char* name) {
  for (char** entry = environ; entry != NULL && *entry != NULL; ++entry) {
    if (Sets(*entry, name)) return *entry + strlen(name) + 1;
  }
  return "";
}

void SetVariable(const char* name, const char* format, ...) {
  char* value = NULL;
  va_list arguments;
  va_start(arguments, format);
  const int length = vasprintf(&value, format, arguments);
  va_end(arguments);
  if (length < 0) return;

  size_t count = 0;
  while (environ[count] != NULL) ++count;
  char** entries = (char**)calloc(count + 2, sizeof *entries);
  if (entries != NULL) {
    char** last = entries;
    for (char** entry = environ; *entry != NULL; ++entry) {
      if (!Sets(*entry, name)) *last++ = *entry;
    }
    if (length > 0 && asprintf(last, "%s=%s", name, value) < 0) *last = NULL;
    environ = entries;
  }
  free(value);
}
