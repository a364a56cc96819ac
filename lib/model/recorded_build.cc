#include "model/recorded_build.h"

#include <algorithm>

namespace perfkit {

uint64_t MostAtOnce(const std::vector<std::pair<uint64_t, uint64_t>>& stretches) {
  std::map<uint64_t, int64_t> changes;
  for (const auto& [start, end] : stretches) {
    ++changes[start];
    --changes[end];
  }
  int64_t running = 0;
  int64_t most = 1;
  for (const auto& [time, change] : changes) most = std::max(most, running += change);
  return most;
}

uint64_t MostAtOnce(const std::vector<RecordedStep>& steps) {
  std::vector<std::pair<uint64_t, uint64_t>> stretches;
  for (const RecordedStep& step : steps) {
    if (!step.is_fresh()) stretches.emplace_back(step.start, step.end());
  }
  return MostAtOnce(stretches);
}

}  // namespace perfkit
