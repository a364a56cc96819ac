// The JSON that report.js draws the page from.
#pragma once

#include <string>

#include "absl/status/statusor.h"
#include "perfkit/model/diagnostic.h"
#include "render/report/findings.h"

namespace perfkit::report {

// Of one table. With the limits on text and on frames, this keeps any page under 10 MB.
inline constexpr size_t kMostRows = 3000;

absl::StatusOr<std::string> DataFor(const Build& build, const Diagnostics& diagnostics);

}  // namespace perfkit::report
