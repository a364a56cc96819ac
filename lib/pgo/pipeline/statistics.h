// Medians and speedups of benchmark runs.
#pragma once

#include <cstdint>
#include <vector>

#include "perfkit/pgo/pipeline.h"

namespace perfkit::pgo {

// Field by field. `runs` is not empty.
BenchmarkRun MedianRun(const std::vector<BenchmarkRun>& runs);

// From the logarithms of the times, neither list of which is empty. `paired` means that they were
// taken in turns.
Speedup EstimateSpeedup(const std::vector<uint64_t>& baseline,
                        const std::vector<uint64_t>& optimized, bool paired);

// Sets the speed-ups, if both builds have run.
void CompareBuilds(BenchmarkResult& result);

}  // namespace perfkit::pgo
