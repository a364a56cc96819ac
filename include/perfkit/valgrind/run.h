// Counting a benchmark under Valgrind, into a folder that can serve as a baseline.
#pragma once

#include <chrono>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "absl/status/statusor.h"
#include "perfkit/base/limits.h"
#include "perfkit/base/monitor.h"
#include "perfkit/model/costs.h"
#include "perfkit/process/process.h"
#include "perfkit/valgrind/benchmark.h"

namespace perfkit {

struct ValgrindRunOptions {
  // Runs the benchmark this often. The first run is kept, and its record names the functions whose
  // counts moved.
  uint64_t repeats = 1;
  std::optional<std::chrono::milliseconds> timeout;  // For each run.
  // If the flags do not count this event, the call is kInvalidArgument before the benchmark runs.
  std::string needed_event;
  ProcessInput in;
  // The benchmark's output, on the caller's thread. May be empty.
  std::function<void(OutputStream, std::string_view)> on_output;
  Limits limits;
  Monitor monitor;
};

// Creates `folder` if need be, and returns what ReadCallgrind would read from it; for Tracegrind,
// a profile without parts. An earlier run there is replaced only by one that succeeds, and other
// files are left alone. After any failure it reads with the diagnostic "stale_run". A failed run's
// files stay in the subfolder "unfinished-run".
absl::StatusOr<CostProfile> RunUnderValgrind(const ValgrindBenchmark& benchmark,
                                             const std::filesystem::path& folder,
                                             const ValgrindRunOptions& options = {});

struct ValgrindFailure {
  enum class Kind : uint8_t {
    kNoValgrind,
    kValgrindFailed,  // The message has its log.
    kBenchmarkExited,
    kBenchmarkKilled,
    kTimedOut,
    kCutOff,
    kAllZero,
  };

  Kind kind = Kind::kValgrindFailed;
  int number = 0;  // The exit code for kBenchmarkExited, and the signal for kBenchmarkKilled.

  bool operator==(const ValgrindFailure&) const = default;
};

// Which of those an error of this folder's calls is. Nothing for any other, such as a full disk.
std::optional<ValgrindFailure> ValgrindFailureOf(const absl::Status& status);

}  // namespace perfkit
