#include "analysis/summary/build_time.h"

#include <algorithm>
#include <utility>

#include "base/saturating.h"

namespace perfkit {

uint64_t CoveredTime(const std::vector<CrateRun>& runs) {
  std::vector<std::pair<uint64_t, uint64_t>> stretches;
  stretches.reserve(runs.size());
  for (const CrateRun& run : runs)
    stretches.emplace_back(run.start_time, SaturatingAdd(run.start_time, run.wall_time));
  std::ranges::sort(stretches);
  uint64_t covered = 0;
  uint64_t reached = 0;
  for (const auto& [start, end] : stretches) {
    covered += SaturatingSubtract(end, std::max(start, reached));
    reached = std::max(reached, end);
  }
  return covered;
}

}  // namespace perfkit
