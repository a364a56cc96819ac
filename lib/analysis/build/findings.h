// Picks the few things in a build that are most worth fixing.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "analysis/build/analysis.h"

namespace perfkit {

struct Finding {
  std::string subject;  // A crate, an item or a stage.
  std::string claim;    // Completes the sentence that the subject starts.
  std::string advice;
  uint64_t cost = 0;  // What is at stake, in the build's unit.
};

// What grew comes first, then the rest by cost.
std::vector<Finding> FindingsFor(const BuildAnalysis& build);

}  // namespace perfkit
