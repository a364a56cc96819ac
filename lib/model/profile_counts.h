// What training counted in each function, whichever compiler's profile it came from.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "base/saturating.h"

namespace perfkit {

// Calls through a pointer.
struct IndirectCalls {
  uint64_t all = 0;
  uint64_t unknown = 0;  // Whose target is no function of the profile.

  void Add(uint64_t count, bool is_unknown) {
    all = SaturatingAdd(all, count);
    unknown = SaturatingAdd(unknown, is_unknown ? count : 0);
  }
};

struct FunctionCounts {
  std::string symbol;
  uint64_t shape = 0;  // A hash of its control flow. The counters fit no function of another.
  std::vector<uint64_t> counters;
  // For each counter, if only those that counted are listed, as in BOLT's profiles. Sorted.
  std::vector<std::string> places;

  uint64_t Total() const {
    uint64_t total = 0;
    for (const uint64_t count : counters) total = SaturatingAdd(total, count);
    return total;
  }
};

struct ProfileCounts {
  std::vector<FunctionCounts> functions;
  IndirectCalls calls;
  bool lists_all = true;  // The functions that never ran too, each with its shape.

  uint64_t Total() const {
    uint64_t total = 0;
    for (const FunctionCounts& function : functions) total = SaturatingAdd(total, function.Total());
    return total;
  }
};

}  // namespace perfkit
