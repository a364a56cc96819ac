// The JSON of a trace. simdjson stays behind this header.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>

#include "absl/status/status.h"
#include "perfkit/base/read_options.h"
#include "perfkit/base/source.h"

namespace perfkit::clang {

// An entry of "traceEvents". Its texts last until the visit ends.
struct TraceEvent {
  std::string_view phase;
  std::string_view name;
  uint64_t process = 0;
  uint64_t thread = 0;
  uint64_t start = 0;  // Both in nanoseconds, and their sum fits the event store.
  uint64_t length = 0;
  // Its arguments.
  std::string_view detail;
  std::string_view given_name;
  std::string_view file;
  uint64_t line = 0;
};

// What stands beside the events.
struct TraceFacts {
  uint64_t start_time = 0;  // Nanoseconds since the Unix epoch.
  std::string command;
};

using VisitEvent = std::function<absl::Status(const TraceEvent&)>;

// Parses a slice at a time, so the events before any damage have been visited when it fails.
absl::Status ReadTraceJson(const Source& source, const ReadOptions& options,
                           const VisitEvent& visit, TraceFacts& facts);

}  // namespace perfkit::clang
