// Picks the few things in a build that are most worth fixing.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "perfkit/analysis/diff.h"
#include "perfkit/model/summary.h"

namespace perfkit::report {

struct Finding {
  std::string subject;  // A crate, an item or a stage.
  std::string claim;    // Completes the sentence that the subject starts.
  std::string advice;
  uint64_t cost = 0;  // What is at stake, in the build's unit.
};

// Everything that the report shows, but the call tree.
struct Build {
  Summary by_label;
  // Both absent without recorded arguments.
  std::optional<Summary> by_item;
  std::optional<Summary> by_module;
  // With a base; the second only if both sides have items.
  std::optional<SummaryDiff> diff_by_label;
  std::optional<SummaryDiff> diff_by_item;
};

// What grew comes first, then the rest by cost.
std::vector<Finding> FindingsFor(const Build& build);

}  // namespace perfkit::report
