// Whether the optimized build is fast enough to publish.
#pragma once

#include <vector>

#include "absl/status/statusor.h"
#include "pgo/pipeline/context/context.h"

namespace perfkit::pgo {

void WarnOfSlowerBuilds(Context& context, const std::vector<BenchmarkResult>& results);

// Adds the verdicts of `min_speedup` to the result. True if they passed, or there is no such gate.
absl::StatusOr<bool> MayPublish(Context& context, const std::vector<BenchmarkResult>& results);

}  // namespace perfkit::pgo
