// Reads .ninja_log, versions 5 to 7, and splits it into the builds that wrote it.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "perfkit/base/source.h"

namespace perfkit::ninja {

// One command that succeeded. Times are in nanoseconds.
struct LoggedRun {
  std::vector<std::string> outputs;
  uint64_t start = 0;  // These two count from when that ninja started.
  uint64_t end = 0;
  // Since the Unix epoch, or 0. Version 5 has when the output was written, and later ones mostly
  // when the command started.
  uint64_t stamp = 0;
};

struct Log {
  uint64_t version = 0;
  std::vector<LoggedRun> runs;
};

struct LoggedBuild {
  uint64_t start_time = 0;  // Since the Unix epoch, and rough. 0 when unknown.
  std::vector<LoggedRun> runs;
};

bool StartsAsLog(std::string_view head, const Source& source);

absl::StatusOr<Log> ReadLog(const Source& source, const ReadOptions& options);

// The earliest first. `may_stay` tells the outputs that their command may leave untouched.
std::vector<LoggedBuild> SplitIntoBuilds(const Log& log,
                                         const std::function<bool(const std::string&)>& may_stay);

}  // namespace perfkit::ninja
