// A library that every program of a build preloads. ninja and make run commands that name their
// compiler by its full path, so nothing can stand in for it, as a wrapper does for rustc.
//
// In a compiler, and in any command that ninja or make started, it leaves a note that notes.cc
// reads. Then it forks: the child goes on to be the program, and the parent times it.
#include <limits.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <unistd.h>

#include "../../timing.h"
#include "compiler_flags.h"
#include "response_files.h"
#include "variables.h"

static int IsAmong(const char* name, const char* names) {
  char word[NAME_MAX + 3];
  snprintf(word, sizeof word, " %s ", name);
  return strstr(names, word) != NULL;
}

// "gcc" for /usr/bin/x86_64-linux-gnu-gcc-12, and for any link to that.
static const char* ProgramName(char path[PATH_MAX]) {
  ssize_t length = readlink("/proc/self/exe", path, PATH_MAX - 1);
  while (length > 0 && strchr("0123456789.-", path[length - 1]) != NULL) --length;
  path[length > 0 ? length : 0] = '\0';
  const char* dash = strrchr(basename(path), '-');
  return dash != NULL ? dash + 1 : basename(path);
}

// With spaces for its zeros and line ends.
static void ReadOfParent(const char* name, char* text, size_t size) {
  char path[64];
  snprintf(path, sizeof path, "/proc/%d/%s", getppid(), name);
  FILE* file = fopen(path, "re");
  const size_t length = file != NULL ? fread(text, 1, size - 1, file) : 0;
  if (file != NULL) fclose(file);
  for (size_t at = 0; at < length; ++at) {
    if (text[at] == '\0') text[at] = ' ';
  }
  text[length > 0 ? length - 1 : 0] = '\0';
}

// A server that outlives the recording must not ask for this library when it is gone.
static void StopWatching(void) {
  SetVariable("LD_PRELOAD", "%s", Variable("PERFKIT_USERS_PRELOAD"));
  SetVariable("PERFKIT_NOTES", "%s", "");
}

static int MayStartServer(char** arguments) {
  while (*arguments != NULL && strstr(*arguments, "sccache ") == NULL) ++arguments;
  return *arguments != NULL;
}

static void WriteNote(const char* note, const char* const* facts, char** arguments) {
  char path[PATH_MAX + 8];
  snprintf(path, sizeof path, "%s/call", note);
  FILE* file = fopen(path, "we");
  if (file == NULL) return;
  for (; *facts != NULL; ++facts) fwrite(*facts, 1, strlen(*facts) + 1, file);
  for (; *arguments != NULL; ++arguments) fwrite(*arguments, 1, strlen(*arguments) + 1, file);
  fclose(file);
}

// Each make gets the file anew, since a makefile may reset what the next one would inherit.
static void AskMakeForRules(void) {
  const char* notes = Variable("PERFKIT_NOTES");
  const char* files = Variable("MAKEFILES");
  if (strstr(files, notes) == NULL) SetVariable("MAKEFILES", "%s/../rules.mk %s", notes, files);
}

static pid_t child;

static void PassOn(int number) { kill(child, number); }

// Returns in the child alone.
static void StartTiming(const char* note, long long start) {
  // A signal must wait until the parent can pass it on.
  sigset_t all;
  sigset_t usual;
  sigfillset(&all);
  pthread_sigmask(SIG_BLOCK, &all, &usual);
  child = fork();
  if (child == 0) prctl(PR_SET_PDEATHSIG, SIGKILL);  // Whoever ends the parent means the program.
  if (child <= 0) {
    pthread_sigmask(SIG_SETMASK, &usual, NULL);
    return;
  }
  prctl(PR_SET_NAME, "stopwatch");  // It may be a make, whose child would seem to be a command.
  // The program gets the terminal's signals itself, and may want to clean up.
  signal(SIGINT, SIG_IGN);
  signal(SIGQUIT, SIG_IGN);
  signal(SIGHUP, PassOn);
  signal(SIGTERM, PassOn);
  pthread_sigmask(SIG_SETMASK, &usual, NULL);
  char report[PATH_MAX + 8];
  snprintf(report, sizeof report, "%s/times", note);
  _exit(ReportAndEndAs(child, report, start, 0));
}

__attribute__((constructor)) static void Watch(int count, char** arguments) {
  if (*Variable("PERFKIT_NOTES") == '\0' || count < 1) return;
  const long long start = Now();
  char path[PATH_MAX];
  const char* program = ProgramName(path);
  char tool[32];
  ReadOfParent("comm", tool, sizeof tool);
  const int is_command = IsAmong(tool, " ninja ninja-build samu make gmake ");
  const int is_clang = IsAmong(program, " clang clang++ ");
  const int is_gcc = IsAmong(program, " gcc g++ cc c++ ");
  const int is_tool = is_clang || is_gcc || IsAmong(program, " ar ccache ");

  char note[PATH_MAX];
  snprintf(note, sizeof note, "%s/XXXXXX", Variable("PERFKIT_NOTES"));
  if (is_clang || is_gcc || IsAmong(program, " cargo rustup sccache ") || MayStartServer(arguments))
    StopWatching();
  if (IsAmong(program, " make gmake ")) AskMakeForRules();
  if ((!is_command && !is_tool) || mkdtemp(note) == NULL) return;

  if (is_tool) arguments = WithResponseFiles(arguments);
  if (is_gcc) AskGccForHeaders(arguments, note);
  char parent[16];
  snprintf(parent, sizeof parent, "%d", getppid());
  char tools_arguments[PATH_MAX] = "";
  if (is_command) ReadOfParent("cmdline", tools_arguments, sizeof tools_arguments);
  char directory[PATH_MAX] = "";
  const char* const facts[] = {Variable("PERFKIT_INSIDE"),
                               parent,
                               is_command ? tool : "",
                               tools_arguments,
                               Variable("MAKEFLAGS"),
                               Variable("PERFKIT_RULE"),
                               is_tool ? program : "",
                               is_clang ? AskClangForTrace(arguments, note) : "",
                               getcwd(directory, sizeof directory) != NULL ? directory : "/",
                               NULL};
  WriteNote(note, facts, arguments);
  SetVariable("PERFKIT_INSIDE", "%s", basename(note));
  SetVariable("PERFKIT_RULE", "%s", "");
  StartTiming(note, start);
}

// A program under GCC's AddressSanitizer otherwise refuses to run behind a preloaded library.
// NOLINTNEXTLINE(bugprone-reserved-identifier,readability-identifier-naming): the sanitizer's name.
__attribute__((visibility("default"))) const char* __asan_default_options(void) {
  return "verify_asan_link_order=0";
}
