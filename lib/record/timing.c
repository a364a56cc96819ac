#include "timing.h"

#include <signal.h>
#include <stdio.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <time.h>

static long long Read(clockid_t clock) {
  struct timespec time = {0};
  clock_gettime(clock, &time);
  return (time.tv_sec * 1000000000LL) + time.tv_nsec;
}

static long long Nanoseconds(struct timeval time) {
  return (time.tv_sec * 1000000000LL) + (time.tv_usec * 1000LL);
}

long long Now(void) { return Read(CLOCK_REALTIME); }

int ReportAndEndAs(pid_t child, const char* report, long long start, long long marked) {
  // Its own clock can be read until it is reaped.
  siginfo_t ending;
  waitid(P_PID, (id_t)child, &ending, WEXITED | WNOWAIT);
  clockid_t clock = 0;
  const long long own_time = clock_getcpuclockid(child, &clock) == 0 ? Read(clock) : 0;
  int status = 0;
  struct rusage usage;
  if (wait4(child, &status, 0, &usage) != child) return kCannotRun;

  FILE* file = fopen(report, "w");
  if (file != NULL) {
    fprintf(file, "%lld %lld %lld %lld %lld %lld", start, Now(), marked, own_time,
            Nanoseconds(usage.ru_utime) + Nanoseconds(usage.ru_stime), usage.ru_maxrss * 1024LL);
    fclose(file);
  }
  if (WIFSIGNALED(status)) {
    const struct rlimit no_core = {0};  // It would replace the program's own.
    setrlimit(RLIMIT_CORE, &no_core);
    signal(WTERMSIG(status), SIG_DFL);
    raise(WTERMSIG(status));
  }
  return WIFEXITED(status) ? WEXITSTATUS(status) : kCannotRun;
}
