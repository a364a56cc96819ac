// What grew most since a base, for a report to lead with.
#pragma once

#include <string>
#include <vector>

#include "analysis/build/analysis.h"

namespace perfkit {

struct Growth {
  std::string subject;  // A crate, or a row in the finest grouping that both sides have.
  std::string claim;    // Completes the sentence that the subject starts.
};

// At most one crate and one row. Empty without a base.
std::vector<Growth> GrowthOf(const BuildAnalysis& build);

}  // namespace perfkit
