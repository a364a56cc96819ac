// stopwatch REPORT MARK PROGRAM [ARGUMENT...]
//
// Runs one step of a build and ends as it does. Then REPORT holds six numbers: its start, its end
// and the moment when its standard error first held MARK (or 0), in nanoseconds since the Unix
// epoch; its own CPU time, and that with its children's, in nanoseconds; and its peak memory in
// bytes. With an empty MARK, the program keeps the standard error that this one has.
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum { kCannotRun = 127 };

static long long Read(clockid_t clock) {
  struct timespec time = {0};
  clock_gettime(clock, &time);
  return (time.tv_sec * 1000000000LL) + time.tv_nsec;
}

static long long Nanoseconds(struct timeval time) {
  return (time.tv_sec * 1000000000LL) + (time.tv_usec * 1000LL);
}

// Passes each piece on at once, since the build tool starts other steps on what it reads.
static long long Relay(int input, const char* mark) {
  long long seen = 0;
  size_t matched = 0;
  char piece[1 << 16];
  for (ssize_t size = 0; (size = read(input, piece, sizeof piece)) > 0;) {
    for (ssize_t at = 0; at < size && seen == 0; ++at) {
      matched = piece[at] == mark[matched] ? matched + 1 : (size_t)(piece[at] == mark[0]);
      if (mark[matched] == '\0') seen = Read(CLOCK_REALTIME);
    }
    fwrite(piece, 1, (size_t)size, stderr);
  }
  return seen;
}

static void Become(char** command, int error_output) {
  prctl(PR_SET_PDEATHSIG, SIGKILL);  // Whoever ends this program means to end the step.
  if (error_output >= 0) dup2(error_output, STDERR_FILENO);
  execvp(command[0], command);
  perror(command[0]);
  _exit(kCannotRun);
}

int main(int count, char** arguments) {
  if (count < 4) return kCannotRun;
  const char* mark = arguments[2];
  int ends[2] = {-1, -1};
  const long long start = Read(CLOCK_REALTIME);
  const pid_t child = *mark != '\0' && pipe2(ends, O_CLOEXEC) != 0 ? -1 : fork();
  if (child == 0) Become(arguments + 3, ends[1]);
  if (child < 0) {
    perror(arguments[3]);
    return kCannotRun;
  }
  long long marked = 0;
  if (*mark != '\0') {
    close(ends[1]);
    marked = Relay(ends[0], mark);
  }

  // Its own clock can be read until it is reaped.
  siginfo_t ending;
  waitid(P_PID, (id_t)child, &ending, WEXITED | WNOWAIT);
  clockid_t clock = 0;
  const long long own_time = clock_getcpuclockid(child, &clock) == 0 ? Read(clock) : 0;
  int status = 0;
  struct rusage usage;
  if (wait4(child, &status, 0, &usage) != child) return kCannotRun;

  FILE* report = fopen(arguments[1], "w");
  if (report != NULL) {
    fprintf(report, "%lld %lld %lld %lld %lld %lld", start, Read(CLOCK_REALTIME), marked, own_time,
            Nanoseconds(usage.ru_utime) + Nanoseconds(usage.ru_stime), usage.ru_maxrss * 1024LL);
    fclose(report);
  }
  if (WIFSIGNALED(status)) {
    const struct rlimit no_core = {0};  // It would replace the program's own.
    setrlimit(RLIMIT_CORE, &no_core);
    raise(WTERMSIG(status));
  }
  return WIFEXITED(status) ? WEXITSTATUS(status) : kCannotRun;
}
