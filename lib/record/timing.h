// Times a child process, for the two pieces of C that `record` puts into a build.
#pragma once

#include <sys/types.h>

enum { kCannotRun = 127 };

// Nanoseconds since the Unix epoch.
long long Now(void);

// Waits for `child`. Then the file `report` holds six numbers: `start`, the end and `marked`, as
// Now gives them; the child's own CPU time, and that with its children's, in nanoseconds; and its
// peak memory in bytes. Returns its exit code, or dies of the signal that it died of.
int ReportAndEndAs(pid_t child, const char* report, long long start, long long marked);
