// Prices changes to a build by replaying it.
#pragma once

#include <cstdint>

#include "absl/status/status.h"
#include "analysis/dialects/dialect.h"
#include "perfkit/analysis/explain.h"

namespace perfkit {

// Fills in `findings` and `dependencies`, for an explanation that has its prediction.
absl::Status AddSavings(const BuildEvidence& evidence, const Dialect& dialect,
                        const Monitor& monitor, Explanation& explanation);

// Rounded, and 0 for less.
uint64_t WholeNanoseconds(double time);

}  // namespace perfkit
