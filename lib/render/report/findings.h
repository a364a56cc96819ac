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

struct Grouped {
  Summary summary;
  std::optional<SummaryDiff> diff;  // If there is a base that can be grouped this way.
};

// Everything that the report shows, but the call tree.
struct Build {
  Grouped by_label;
  // Both absent without recorded arguments.
  std::optional<Grouped> by_item;
  std::optional<Grouped> by_module;
};

// What grew comes first, then the rest by cost.
std::vector<Finding> FindingsFor(const Build& build);

}  // namespace perfkit::report
