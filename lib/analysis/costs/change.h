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

// Nothing for growth from 0.
inline std::optional<double> PercentChange(uint64_t base, uint64_t change) {
  if (base == 0) return change == 0 ? std::optional(0.0) : std::nullopt;
  return 100 * static_cast<double>(SignedDifference(change, base)) / static_cast<double>(base);
}

inline bool IsShared(const CostComparison::Region& region) {
  return region.totals.base && region.totals.change;
}

}  // namespace perfkit::costs
