// What a self-profile says about the run that it recorded.
#pragma once

#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include "perfkit/model/unit.h"

namespace perfkit {

// What the profiler's clock counts.
struct Counter {
  std::string name = "wall-time";  // Or "instructions:u" and its variants.
  // Each unit's name, and how many counts make one.
  std::vector<std::pair<std::string, uint64_t>> units = {
      {"ns", 1}, {"μs", 1'000}, {"ms", 1'000'000}, {"s", 1'000'000'000}};

  // The unit of one count.
  Unit unit() const;

  bool operator==(const Counter&) const = default;
};

struct Metadata {
  uint64_t start_time = 0;  // Nanoseconds since the Unix epoch.
  uint32_t process_id = 0;
  std::string cmd;  // The arguments, unquoted, each followed by a space.
  Counter counter;

  // The value of --crate-name in `cmd`, or empty.
  std::string CrateName() const;

  bool operator==(const Metadata&) const = default;
};

}  // namespace perfkit
