// Prices changes to a build by replaying it.
#pragma once

#include <cstdint>
#include <vector>

#include "absl/status/statusor.h"
#include "analysis/dialects/dialect.h"
#include "perfkit/analysis/explain.h"

namespace perfkit {

// Where a finding's saving comes from.
struct Grounds {
  struct Step {
    size_t index = 0;
    uint64_t cpu_saving = 0;  // 0 for one that only starts or ends sooner.
  };

  std::vector<Step> steps;  // Those that the change touches, the largest saving first.
  NamedRows rows;
};

// Fills in `findings` and `dependencies`, for an explanation that has its prediction. Returns each
// finding's grounds.
absl::StatusOr<std::vector<Grounds>> AddSavings(const BuildEvidence& evidence,
                                                const Dialect& dialect, const Monitor& monitor,
                                                Explanation& explanation);

// Rounded, and 0 for less.
uint64_t WholeNanoseconds(double time);

}  // namespace perfkit
