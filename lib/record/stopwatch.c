// stopwatch REPORT MARK PROGRAM [ARGUMENT...]
//
// Runs one step of a build and ends as it does. Then REPORT is as timing.h says, with the moment
// when the step's standard error first held MARK, or 0. With an empty MARK, the program keeps the
// standard error that this one has.
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <sys/prctl.h>
#include <unistd.h>

#include "timing.h"

// Passes each piece on at once, since the build tool starts other steps on what it reads.
static long long Relay(int input, const char* mark) {
  long long seen = 0;
  size_t matched = 0;
  char piece[1 << 16];
  for (ssize_t size = 0; (size = read(input, piece, sizeof piece)) > 0;) {
    for (ssize_t at = 0; at < size && seen == 0; ++at) {
      matched = piece[at] == mark[matched] ? matched + 1 : (size_t)(piece[at] == mark[0]);
      if (mark[matched] == '\0') seen = Now();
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
  const long long start = Now();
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
  return ReportAndEndAs(child, arguments[1], start, marked);
}
