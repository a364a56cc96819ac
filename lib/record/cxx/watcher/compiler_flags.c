#include "compiler_flags.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>

#include "variables.h"

struct Call {
  const char* source;  // The last that is not assembly.
  const char* output;
  int sources;
  int stops_at_object;
  int makes_no_code;
  int lists_headers;
  int has_trace;
};

static int Is(const char* word, const char* other) { return strcmp(word, other) == 0; }

static int StartsWith(const char* word, const char* start) {
  return strncmp(word, start, strlen(start)) == 0;
}

static int HasExtension(const char* word, const char* const* extensions) {
  const char* dot = strrchr(word, '.');
  while (dot != NULL && *extensions != NULL && strcasecmp(dot + 1, *extensions) != 0) ++extensions;
  return word[0] != '-' && dot != NULL && *extensions != NULL;
}

static struct Call CallOf(char** arguments) {
  static const char* const kSources[] = {"c", "cc", "cpp", "cxx", "c++", "cppm", "m", "mm", NULL};
  static const char* const kHeaders[] = {"h", "hh", "hpp", "hxx", NULL};
  struct Call call = {0};
  const char* header = NULL;
  for (char** at = arguments + 1; *at != NULL; ++at) {
    const char* word = *at;
    if (StartsWith(word, "-o")) call.output = Is(word, "-o") ? at[1] : word + 2;
    if (HasExtension(word, kHeaders)) header = word;
    if (HasExtension(word, kSources)) {
      call.source = word;
      ++call.sources;
    }
    call.stops_at_object |= Is(word, "-c") || Is(word, "-S");
    call.makes_no_code |= Is(word, "-E") || Is(word, "-M") || Is(word, "-MM") || Is(word, "-###") ||
                          Is(word, "-fsyntax-only") || Is(word, "/dev/null");
    // A response file that is still unread may ask for a list.
    call.lists_headers |= StartsWith(word, "-M") || StartsWith(word, "-Wp,-M") || word[0] == '@';
    call.has_trace |= Is(word, "-ftime-trace") || StartsWith(word, "-ftime-trace=");
  }
  const int precompiles = header != NULL && call.output != NULL &&
                          HasExtension(call.output, (const char* const[]){"pch", "gch", NULL});
  if (call.source == NULL && precompiles) {
    call.source = header;
    call.sources = call.stops_at_object = 1;
  }
  return call;
}

static int NumberIn(FILE* stream) {
  char line[32] = "";
  return stream != NULL && fgets(line, sizeof line, stream) != NULL ? (int)strtol(line, NULL, 10)
                                                                    : 0;
}

// Asking takes as long as compiling a small file, so the answer is kept beside the notes.
static int MajorVersion(const char* note) {
  struct stat program = {0};
  stat("/proc/self/exe", &program);
  char kept[PATH_MAX];
  snprintf(kept, sizeof kept, "%s/../../clang-%lu", note, (unsigned long)program.st_ino);
  FILE* file = fopen(kept, "a+");
  int version = NumberIn(file);
  if (version == 0) {
    char command[64];
    snprintf(command, sizeof command, "/proc/%d/exe -dumpversion 2>/dev/null", getpid());
    FILE* answer =
        popen(command, "r");  // NOLINT(bugprone-command-processor): no text of the user's.
    version = NumberIn(answer);
    if (answer != NULL) pclose(answer);
    if (file != NULL) fprintf(file, "%d\n", version);
  }
  if (file != NULL) fclose(file);
  return version;
}

// The '#' keeps clang from reporting each edit.
static void AddFlag(const char* flag, const char* folder, const char* file) {
  const char* edits = Variable("CCC_OVERRIDE_OPTIONS");
  SetVariable("CCC_OVERRIDE_OPTIONS", "%s +%s%s%s", *edits != '\0' ? edits : "#", flag, folder,
              file);
}

// A file of the user's may have the name that the trace would get.
static int IsFreeBeside(const struct Call* call) {
  const char* object = call->output != NULL ? call->output : basename(call->source);
  const char* dot = strrchr(basename(object), '.');
  char trace[PATH_MAX];
  snprintf(trace, sizeof trace, "%.*s.json", (int)(dot != NULL ? dot - object : PATH_MAX), object);
  return call->sources == 1 && !Is(object, "-") && access(trace, F_OK) != 0;
}

static int NeedsListOfHeaders(const struct Call* call) {
  return call->sources == 1 && call->stops_at_object && !call->lists_headers &&
         !call->makes_no_code;
}

void AskGccForHeaders(char** arguments, const char* note) {
  const struct Call call = CallOf(arguments);
  if (NeedsListOfHeaders(&call) && *Variable("SUNPRO_DEPENDENCIES") == '\0')
    SetVariable("SUNPRO_DEPENDENCIES", "%s/headers", note);
}

const char* AskClangForTrace(char** arguments, const char* note) {
  const struct Call call = CallOf(arguments);
  if (call.source == NULL || call.makes_no_code || strstr(basename(arguments[0]), "clang-cl"))
    return "";
  if (NeedsListOfHeaders(&call)) {
    AddFlag("-MD", "", "");
    AddFlag("-MF", note, "/headers");
  }
  const int version = call.has_trace ? 0 : MajorVersion(note);
  const int is_beside = version < 16 && call.stops_at_object;
  if (version < 9 || (is_beside && !IsFreeBeside(&call))) return "";
  if (version >= 16) {
    AddFlag("-ftime-trace=", note, "/");
  } else {
    AddFlag("-ftime-trace", "", "");
    if (!is_beside) SetVariable("TMPDIR", "%s", note);  // Its objects are then temporary.
  }
  if (*Variable("PERFKIT_ITEMS") != '\0') {
    if (version >= 11) AddFlag("-ftime-trace-granularity=50", "", "");
    if (version >= 19) AddFlag("-ftime-trace-verbose", "", "");
  }
  return is_beside ? "beside" : "";
}
