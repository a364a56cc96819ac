// Sums the cost lines of one part after another.
#pragma once

#include <algorithm>
#include <cstdint>
#include <limits>
#include <span>
#include <vector>

#include "absl/status/status.h"
#include "perfkit/model/costs.h"

namespace perfkit::callgrind {

// Functions are given by their index in CostProfile::functions.
class PartBuilder {
 public:
  // Room that is never used costs nothing, while growing a large list touches it all twice.
  explicit PartBuilder(uint64_t file_bytes) {
    constexpr uint64_t kBytesPerCall = 200;
    constexpr uint64_t kBytesPerFunction = 1000;
    functions_.reserve(std::min<uint64_t>(file_bytes / kBytesPerFunction, 1 << 16));
    calls_.reserve(std::min<uint64_t>(file_bytes / kBytesPerCall, 1 << 18));
  }

  void Start(size_t event_count) { event_count_ = event_count; }

  void Enter(uint32_t function);

  // The costs to add to, for the function last entered. Valid until the next Enter or AddCalls.
  std::span<uint64_t> SelfCosts() { return functions_[caller_].self; }
  std::span<uint64_t> AddCalls(uint32_t callee, uint64_t count);

  // Moves the functions and calls into `part`, and sets its totals.
  absl::Status Finish(CostPart& part);

 private:
  static constexpr uint32_t kNone = std::numeric_limits<uint32_t>::max();

  // A function's lines usually come together, so remembering each callee's latest call does the
  // work of a hash table of calls.
  struct Place {
    uint32_t index = kNone;  // In `functions_`.
    uint32_t latest_caller = kNone;
    uint32_t latest_call = kNone;
    uint32_t visits = 0;
  };

  Place& PlaceOf(uint32_t function);
  void MergeEqualCalls();

  size_t event_count_ = 0;
  std::vector<Place> places_;
  std::vector<CostPart::Function> functions_;
  std::vector<CostPart::Call> calls_;
  uint32_t caller_ = kNone;
};

}  // namespace perfkit::callgrind
