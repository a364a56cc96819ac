// The part of a summary that a report shows.
#pragma once

#include <cstddef>
#include <vector>

#include "absl/status/statusor.h"
#include "perfkit/analysis/cost_summary.h"

namespace perfkit::costs {

struct Excerpt {
  CostSummary summary;
  std::vector<size_t> function_counts;  // For each region, with those that were left out.
};

// As SummarizeCosts, without the functions that are too cheap for `view` to list. Copying their
// names would take longer than adding up their costs.
absl::StatusOr<Excerpt> SummarizeFor(const CostProfile& profile, const CostView& view);

}  // namespace perfkit::costs
