// Uploading profiles, the program and benchmark files.
#pragma once

#include <vector>

#include "absl/status/status.h"
#include "pgo/pipeline/builds.h"

namespace perfkit::pgo {

// The recipe has a `publish` table. Every name is settled before the first upload.
absl::Status PublishProfiles(Context& context, const PlannedBuild& optimized);
absl::Status PublishBenchmarks(Context& context, const std::vector<BenchmarkResult>& results);

}  // namespace perfkit::pgo
