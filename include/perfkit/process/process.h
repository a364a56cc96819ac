// Running a program to its end.
#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "absl/status/statusor.h"
#include "perfkit/base/monitor.h"
#include "perfkit/process/invocation.h"

namespace perfkit {

enum class OutputStream : uint8_t { kStdout, kStderr };

struct ProcessInput {
  enum class Kind : uint8_t { kEmpty, kInherit, kFile };

  Kind kind = Kind::kEmpty;
  std::filesystem::path file;  // For kFile. Relative to the caller's folder.
};

struct ProcessOutput {
  enum class Kind : uint8_t {
    kWatch,    // To `on_output` and the tail.
    kCapture,  // To `captured`.
    kInherit,  // The caller's own stream, terminal and all.
    kFile,     // Replaces `file`. Both streams may name the same one.
    kAppend,   // Adds to `file`.
    kDiscard,
  };

  Kind kind = Kind::kWatch;
  std::filesystem::path file;  // Relative to the caller's folder.
};

// Callbacks run on the caller's thread.
struct ProcessOptions {
  ProcessInput in;
  ProcessOutput out;
  ProcessOutput err;

  // Watched output as it arrives, in pieces that need not be whole lines.
  std::function<void(OutputStream, std::string_view)> on_output;
  size_t tail_bytes = size_t{8} << 10;
  // More captured output than this ends the program, with kResourceExhausted.
  size_t capture_bytes = size_t{256} << 20;

  // Called every `tick_interval` while the program runs. An error ends the program, and becomes the
  // result. Meanwhile nothing reads its output or watches the time.
  std::function<absl::Status()> on_tick;
  std::chrono::milliseconds tick_interval{1000};

  std::optional<std::chrono::milliseconds> timeout;
  // How long there is between SIGTERM and SIGKILL, and how long the output of a program's leftover
  // children is awaited.
  std::chrono::milliseconds grace{2000};

  // Turns address randomization off, where the system allows that.
  bool fixed_addresses = false;

  // Keeps the program in the caller's session and process group, so that it can prompt on the
  // terminal and gets its Ctrl-C and Ctrl-Z. Stopping the call then ends the program alone.
  bool shares_terminal = false;

  Monitor monitor;
};

struct ProcessOutcome {
  int pid = 0;  // Names the files that the program wrote. It is no longer in use.
  // Exactly one of these two is set.
  std::optional<int> exit_code;
  std::optional<int> signal;
  bool timed_out = false;

  // CPU time and memory include the descendants that the program waited for.
  std::chrono::nanoseconds wall_time{};
  std::chrono::nanoseconds user_time{};
  std::chrono::nanoseconds system_time{};
  // The most that any one process had resident.
  uint64_t peak_memory_bytes = 0;
  // The kernel's figure is never below the size of the host. For a smaller program the peak is
  // sampled instead, so it can miss the last few milliseconds, and the descendants.
  bool peak_memory_is_sampled = false;

  std::string captured;
  std::string tail;  // The last `tail_bytes` of watched output.

  bool succeeded() const { return exit_code == 0 && !timed_out; }
};

// An error means that the program could not start or that the call was stopped. How the program
// ended, a time-out included, is in the outcome.
//
// Unless it `shares_terminal`, the program leads a session of its own, so the terminal's signals
// miss it: cancel the monitor instead. However the call ends, that whole session has ended with it;
// only a daemon, which starts its own, lives on. If the host dies, so does the program's process
// group. The program inherits no descriptor but the three streams. Safe from many threads; the host
// must not ignore SIGCHLD.
absl::StatusOr<ProcessOutcome> RunProcess(const Invocation& invocation,
                                          const ProcessOptions& options = {});

// OK if the program succeeded. Otherwise "<name> exited with 3" or the like, followed by the tail:
// kDeadlineExceeded for a time-out, and else kFailedPrecondition.
absl::Status CheckOutcome(const ProcessOutcome& outcome, std::string_view name);

// Runs a program that must succeed, and returns its standard output. `options.out` is ignored.
absl::StatusOr<std::string> CaptureOutput(const Invocation& invocation,
                                          ProcessOptions options = {});

}  // namespace perfkit
