// Sums the cost lines of one part.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/status/status.h"
#include "perfkit/model/costs.h"

namespace perfkit::callgrind {

class PartBuilder {
 public:
  explicit PartBuilder(size_t event_count) : event_count_(event_count) {}

  // The index in the part of one of the profile's functions.
  uint32_t Function(uint32_t name);

  // These two stay valid until Finish.
  std::span<uint64_t> SelfCosts(uint32_t function) { return functions_[function].self; }
  std::span<uint64_t> AddCalls(uint32_t caller, uint32_t callee, uint64_t count);

  // Fills in the functions, calls and totals of `part`.
  absl::Status Finish(CostPart& part) &&;

 private:
  size_t event_count_;
  std::vector<CostPart::Function> functions_;
  std::vector<CostPart::Call> calls_;
  absl::flat_hash_map<uint32_t, uint32_t> function_indexes_;
  absl::flat_hash_map<uint64_t, uint32_t> call_indexes_;
};

}  // namespace perfkit::callgrind
