// The JSON that report.js draws the page from.
#pragma once

#include <string>

#include "absl/status/statusor.h"
#include "analysis/build/analysis.h"

namespace perfkit::report {

// Of one table. With the limits on text and on frames, this keeps any page under 10 MB.
inline constexpr size_t kMostRows = 3000;

absl::StatusOr<std::string> DataFor(const BuildAnalysis& build);

}  // namespace perfkit::report
