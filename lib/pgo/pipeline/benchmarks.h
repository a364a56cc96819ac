// Timing the baseline and the optimized build.
#pragma once

#include <vector>

#include "absl/status/statusor.h"
#include "pgo/pipeline/builds.h"

namespace perfkit::pgo {

// Runs every benchmark on `builds`, which are ready and are timed in turns, and records the runs.
absl::Status RunBenchmarks(Context& context, const std::vector<const PlannedBuild*>& builds);

// One result for each benchmark, with the recorded runs that are of today's builds and commands.
absl::StatusOr<std::vector<BenchmarkResult>> CollectBenchmarks(Context& context);

}  // namespace perfkit::pgo
