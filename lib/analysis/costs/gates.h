// The figures of a comparison of counts that a gate can limit.
#pragma once

#include <span>

#include "perfkit/analysis/cost_comparison.h"

namespace perfkit::costs {

// Fills the `gates` and `verdicts` of the comparison of these two sides.
absl::Status Judge(std::span<const Gate> gates, const CostProfile& base, const CostProfile& change,
                   CostComparison& comparison);

}  // namespace perfkit::costs
