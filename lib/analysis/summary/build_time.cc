#include "analysis/summary/build_time.h"

#include <algorithm>
#include <set>
#include <utility>

#include "base/saturating.h"

namespace perfkit {

BuildTime MeasureBuildTime(const std::vector<CrateRun>& runs) {
  std::vector<std::pair<uint64_t, size_t>> edges;  // Each run's start and end.
  for (size_t run = 0; run < runs.size(); ++run) {
    edges.emplace_back(runs[run].start_time, run);
    edges.emplace_back(SaturatingAdd(runs[run].start_time, runs[run].wall_time), run);
  }
  std::ranges::sort(edges);

  BuildTime time{.alone = std::vector<uint64_t>(runs.size())};
  std::set<size_t> running;
  uint64_t previous = 0;
  for (const auto& [moment, run] : edges) {
    if (!running.empty()) time.covered += moment - previous;
    if (running.size() == 1) time.alone[*running.begin()] += moment - previous;
    if (!running.insert(run).second) running.erase(run);
    previous = moment;
  }
  return time;
}

}  // namespace perfkit
