// Arithmetic on the two sides of a comparison.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>

#include "base/saturating.h"
#include "perfkit/analysis/cost_comparison.h"

namespace perfkit::costs {

inline std::optional<uint64_t> CountOf(const std::optional<Costs>& side, size_t event) {
  return side ? std::optional((*side)[event]) : std::nullopt;
}

inline int64_t Difference(const CostComparison::Pair& pair, size_t event) {
  return SignedDifference(CountOf(pair.change, event).value_or(0),
                          CountOf(pair.base, event).value_or(0));
}

inline bool IsShared(const CostComparison::Region& region) {
  return region.totals.base && region.totals.change;
}

}  // namespace perfkit::costs
