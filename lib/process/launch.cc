#include "process/launch.h"

#include <fcntl.h>
#include <sys/personality.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <boost/version.hpp>
#include <cerrno>
#include <csignal>
#include <string>
#include <vector>

#if BOOST_VERSION >= 108600
#include <boost/process/v1/child.hpp>
#include <boost/process/v1/error.hpp>
#include <boost/process/v1/extend.hpp>
namespace bp = boost::process::v1;
#else
#include <boost/process/child.hpp>
#include <boost/process/error.hpp>
#include <boost/process/extend.hpp>
namespace bp = boost::process;
#endif

#include "base/status.h"
#include "process/streams.h"

namespace perfkit {
namespace {

enum class Step : uint8_t { kFork, kStreams, kFolder, kExec };

// What the child writes to the parent: once before exec, and again if anything fails. Boost's own
// channel for errors is not used, since its pipe can leak into a child of another thread.
struct Report {
  std::chrono::steady_clock::time_point time;
  int64_t resident_kib = 0;
  int error = 0;
  Step step = Step::kFork;
};

// Everything is built before the fork, since the child must not lock or allocate.
struct Plan {
  const char* program;
  char** arguments;
  char** variables;
  const char* folder;
  std::array<int, 3> streams;
  bool fixed_addresses;
  bool leads_session;
  int reports;
  pid_t parent;
  const Lifeline* lifeline;
};

void Tell(const Plan& plan, Step step, int error) {
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
  Report report{};
  report.time = std::chrono::steady_clock::now();
  report.resident_kib = usage.ru_maxrss;
  report.error = error;
  report.step = step;
  while (write(plan.reports, &report, sizeof(report)) < 0 && errno == EINTR) {
  }
}

[[noreturn]] void GiveUp(const Plan& plan, Step step) {
  Tell(plan, step, errno);
  _exit(127);
}

void ResetSignals() {
  for (const int number : {SIGPIPE, SIGXFSZ, SIGCHLD, SIGTERM}) std::signal(number, SIG_DFL);
  sigset_t none;
  sigemptyset(&none);
  sigprocmask(SIG_SETMASK, &none, nullptr);
}

void CloseOtherDescriptorsOnExec() {
  constexpr int kFirst = STDERR_FILENO + 1;
#ifdef SYS_close_range
  constexpr unsigned kCloseOnExec = 1U << 2;
  if (syscall(SYS_close_range, kFirst, ~0U, kCloseOnExec) == 0) return;
#endif
  rlimit limit{};
  getrlimit(RLIMIT_NOFILE, &limit);
  const auto end = static_cast<int>(std::min<rlim_t>(limit.rlim_cur, 1 << 20));
  for (int number = kFirst; number < end; ++number) fcntl(number, F_SETFD, FD_CLOEXEC);
}

void PrepareChild(const Plan& plan) {
  ResetSignals();
  // A mere process group would be in the terminal's background, and stop when it read from it.
  if (plan.leads_session && setsid() > 0) plan.lifeline->TieTo(getpid());
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  if (getppid() != plan.parent) _exit(127);
  for (int number = 0; number <= STDERR_FILENO; ++number) {
    const int stream = plan.streams[number];
    if (stream >= 0 && dup2(stream, number) < 0) GiveUp(plan, Step::kStreams);
  }
  CloseOtherDescriptorsOnExec();
  if (*plan.folder != '\0' && chdir(plan.folder) != 0) GiveUp(plan, Step::kFolder);
  constexpr unsigned kAskOnly = 0xFFFFFFFF;
  if (plan.fixed_addresses) personality(personality(kAskOnly) | ADDR_NO_RANDOMIZE);
  Tell(plan, Step::kExec, 0);
}

// NOLINTBEGIN(bugprone-derived-method-shadowing-base-method): Boost's handlers work that way.
struct Handler : bp::extend::handler {
  explicit Handler(const Plan& to_follow) : plan(&to_follow) {}

  template <typename Executor>
  void on_setup(Executor& executor) const {
    executor.exe = plan->program;
    executor.cmd_line = plan->arguments;
    executor.env = plan->variables;
  }
  template <typename Executor>
  void on_fork_error(Executor& /*executor*/, const std::error_code& error) const {
    Tell(*plan, Step::kFork, error.value());
  }
  template <typename Executor>
  void on_exec_setup(Executor& /*executor*/) const {
    PrepareChild(*plan);
  }
  template <typename Executor>
  void on_exec_error(Executor& /*executor*/, const std::error_code& error) const {
    Tell(*plan, Step::kExec, error.value());
  }

  const Plan* plan;
};
// NOLINTEND(bugprone-derived-method-shadowing-base-method)

absl::StatusOr<std::vector<char*>> PointersTo(std::vector<std::string>& strings) {
  std::vector<char*> pointers;
  for (std::string& text : strings) {
    if (text.find('\0') != std::string::npos) {
      return InvalidArgument("an argument or a variable cannot hold a NUL byte");
    }
    pointers.push_back(text.data());
  }
  pointers.push_back(nullptr);
  return pointers;
}

absl::StatusOr<std::vector<std::string>> Assignments(const Environment& environment) {
  std::vector<std::string> assignments;
  for (const auto& [name, value] : environment.variables()) {
    if (name.empty() || name.find('=') != std::string::npos) {
      return InvalidArgument("'", name, "' cannot be the name of a variable");
    }
    assignments.push_back(Cat(name, "=", value));
  }
  return assignments;
}

// The pipe closes when exec succeeds or the child gives up.
Report LastReport(const Descriptor& reader) {
  Report report{.time = std::chrono::steady_clock::now()};
  ssize_t count = 0;
  while ((count = read(reader.get(), &report, sizeof(report))) > 0 ||
         (count < 0 && errno == EINTR)) {
  }
  return report;
}

absl::Status Explain(const Report& report, const Plan& plan) {
  if (report.step == Step::kFolder) {
    return InFile(plan.folder, SystemError(report.error, "cannot enter the working directory"));
  }
  const absl::Status status = SystemError(report.error, "cannot start");
  const bool is_script_fault = report.error == ENOENT || report.error == ENOEXEC;
  return InFile(plan.program,
                FailedPrecondition(status.message(),
                                   is_script_fault ? "; if it is a script, its first line must be "
                                                     "'#!' and an interpreter, and end without a CR"
                                                   : ""));
}

}  // namespace

absl::StatusOr<Launched> Launch(const Invocation& invocation,
                                const std::array<Descriptor, 3>& streams, const Lifeline& lifeline,
                                const ProcessOptions& options) {
  if (invocation.arguments.empty()) return InvalidArgument("there is no program to run");
  std::vector<std::string> words = invocation.arguments;
  ASSIGN_OR_RETURN(std::vector<char*> arguments, PointersTo(words));
  ASSIGN_OR_RETURN(std::vector<std::string> assignments, Assignments(invocation.environment));
  ASSIGN_OR_RETURN(std::vector<char*> variables, PointersTo(assignments));
  ASSIGN_OR_RETURN(const std::filesystem::path program,
                   FindProgram(words[0], invocation.environment, invocation.working_directory));
  ASSIGN_OR_RETURN(Pipe reports, Pipe::Create());

  const Plan plan{.program = program.c_str(),
                  .arguments = arguments.data(),
                  .variables = variables.data(),
                  .folder = invocation.working_directory.c_str(),
                  .streams = {streams[0].get(), streams[1].get(), streams[2].get()},
                  .fixed_addresses = options.fixed_addresses,
                  .leads_session = !options.shares_terminal,
                  .reports = reports.writer.get(),
                  .parent = getpid(),
                  .lifeline = &lifeline};
  // Boost only launches: its ways of waiting install a signal handler.
  bp::child child(Handler(plan), bp::ignore_error);
  const pid_t pid = child.id();
  child.detach();

  reports.writer = Descriptor();
  const Report report = LastReport(reports.reader);
  if (report.error != 0) {
    while (pid > 0 && waitpid(pid, nullptr, 0) < 0 && errno == EINTR) {
    }
    return Explain(report, plan);
  }
  return Launched{.pid = pid,
                  .leads_session = plan.leads_session,
                  .start = report.time,
                  .inherited_bytes = static_cast<uint64_t>(report.resident_kib) << 10};
}

}  // namespace perfkit
