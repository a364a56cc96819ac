// Inclusive costs that count recursion once.
#pragma once

#include <cstdint>
#include <span>

#include "base/saturating.h"
#include "perfkit/model/costs.h"

namespace perfkit::callgrind {

inline void AddCosts(std::span<uint64_t> sums, const Costs& costs) {
  for (size_t i = 0; i < costs.size(); ++i) sums[i] = SaturatingAdd(sums[i], costs[i]);
}

// Sets each function's `inclusive` from the part's self costs, calls and totals.
void ComputeInclusiveCosts(CostPart& part);

}  // namespace perfkit::callgrind
