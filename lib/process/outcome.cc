// Puts how a program ended into words.

#include <algorithm>
#include <array>
#include <csignal>
#include <utility>

#include "base/status.h"
#include "base/text/utf8.h"
#include "perfkit/base/quantity.h"
#include "perfkit/process/process.h"

namespace perfkit {
namespace {

// strsignal depends on the locale and is not safe from many threads.
std::string SignalName(int signal) {
  using Entry = std::pair<int, std::string_view>;
  static constexpr auto kNames = std::to_array<Entry>({
      {SIGABRT, "SIGABRT"},
      {SIGALRM, "SIGALRM"},
      {SIGBUS, "SIGBUS"},
      {SIGFPE, "SIGFPE"},
      {SIGHUP, "SIGHUP"},
      {SIGILL, "SIGILL"},
      {SIGINT, "SIGINT"},
      {SIGKILL, "SIGKILL"},
      {SIGPIPE, "SIGPIPE"},
      {SIGQUIT, "SIGQUIT"},
      {SIGSEGV, "SIGSEGV"},
      {SIGSYS, "SIGSYS"},
      {SIGTERM, "SIGTERM"},
      {SIGTRAP, "SIGTRAP"},
      {SIGXCPU, "SIGXCPU"},
      {SIGXFSZ, "SIGXFSZ"},
  });
  const auto found = std::ranges::find(kNames, signal, &Entry::first);
  return Cat("signal ", signal, found == kNames.end() ? "" : Cat(" (", found->second, ")"));
}

}  // namespace

absl::Status CheckOutcome(const ProcessOutcome& outcome, std::string_view name) {
  if (outcome.succeeded()) return absl::OkStatus();
  const std::string_view tail = Trimmed(outcome.tail);
  const std::string output = tail.empty() ? "" : Cat("; its last output:\n", ToValidUtf8(tail));
  if (outcome.timed_out) {
    return absl::DeadlineExceededError(
        Cat(name, " timed out after ", FormatDuration(outcome.wall_time.count()), output));
  }
  if (outcome.signal) {
    return FailedPrecondition(name, " died of ", SignalName(*outcome.signal), output);
  }
  return FailedPrecondition(name, " exited with ", outcome.exit_code.value_or(-1), output);
}

}  // namespace perfkit
