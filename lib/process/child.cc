#include "process/child.h"

#include <fcntl.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <csignal>
#include <filesystem>
#include <set>

#include "base/status.h"

namespace perfkit {
namespace {

std::chrono::nanoseconds ToDuration(const timeval& time) {
  return std::chrono::seconds(time.tv_sec) + std::chrono::microseconds(time.tv_usec);
}

// `timeout`, ninja and a shell with job control all move what they start into groups of its own.
// No call signals a session, so its members are looked up.
std::set<pid_t> GroupsInSession(pid_t leader) {
  std::set<pid_t> groups = {leader};
  std::error_code error;
  for (std::filesystem::directory_iterator entry("/proc", error), end; !error && entry != end;
       entry.increment(error)) {
    const auto pid = ParseNumber<pid_t>(entry->path().filename().native());
    if (!pid || getsid(*pid) != leader) continue;
    if (const pid_t group = getpgid(*pid); group > 1) groups.insert(group);
  }
  return groups;
}

}  // namespace

Child::Child(const Launched& launched)
    : launched_(launched),
      exit_descriptor_(static_cast<int>(syscall(SYS_pidfd_open, launched.pid, 0))),
      status_file_(open(Cat("/proc/", launched.pid, "/status").c_str(), O_RDONLY | O_CLOEXEC)) {}

Child::~Child() {
  ProcessOutcome unwanted;
  if (is_ours_) Finish(unwanted).IgnoreError();
}

bool Child::HasEnded() {
  if (end_) return true;
  siginfo_t info{};
  if (waitid(P_PID, launched_.pid, &info, WEXITED | WNOHANG | WNOWAIT) != 0) is_ours_ = false;
  if (!is_ours_ || info.si_pid != 0) end_ = std::chrono::steady_clock::now();
  return end_.has_value();
}

void Child::SampleMemory() {
  std::array<char, 4096> buffer;
  const ssize_t count = pread(status_file_.get(), buffer.data(), buffer.size(), 0);
  const std::string_view text(buffer.data(), std::max<ssize_t>(count, 0));
  constexpr std::string_view kLabel = "\nVmHWM:";
  const size_t label = text.find(kLabel);
  if (label == std::string_view::npos) return;
  const std::string_view rest = text.substr(label + kLabel.size());
  const auto kib = ParseNumber<uint64_t>(Trimmed(rest.substr(0, rest.find("kB"))));
  sampled_bytes_ = std::max(sampled_bytes_, kib.value_or(0) << 10);
}

void Child::SignalSession(int signal) const {
  if (!is_ours_) return;
  if (!launched_.leads_session) {
    kill(launched_.pid, signal);
    return;
  }
  for (const pid_t group : GroupsInSession(launched_.pid)) kill(-group, signal);
}

absl::Status Child::Finish(ProcessOutcome& outcome) {
  SignalSession(SIGKILL);
  is_ours_ = false;
  int status = 0;
  rusage usage{};
  while (wait4(launched_.pid, &status, 0, &usage) < 0) {
    if (errno == EINTR) continue;
    return FailedPrecondition(
        "cannot learn how the program ended: this process ignores SIGCHLD, or reaps children that "
        "it did not start");
  }
  outcome.pid = launched_.pid;
  if (WIFSIGNALED(status)) {
    outcome.signal = WTERMSIG(status);
  } else {
    outcome.exit_code = WEXITSTATUS(status);
  }
  outcome.wall_time = end_.value_or(std::chrono::steady_clock::now()) - launched_.start;
  outcome.user_time = ToDuration(usage.ru_utime);
  outcome.system_time = ToDuration(usage.ru_stime);

  // The kernel counts pages in batches, and the copy of the host touches a few more before exec.
  constexpr uint64_t kSlack = uint64_t{2} << 20;
  const uint64_t kernel_bytes = static_cast<uint64_t>(usage.ru_maxrss) << 10;
  outcome.peak_memory_is_sampled = kernel_bytes <= launched_.inherited_bytes + kSlack;
  outcome.peak_memory_bytes = outcome.peak_memory_is_sampled ? sampled_bytes_ : kernel_bytes;
  return absl::OkStatus();
}

}  // namespace perfkit
