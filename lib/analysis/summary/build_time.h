// How a build's compiler runs share its wall time.
#pragma once

#include <cstdint>
#include <vector>

#include "perfkit/model/summary.h"

namespace perfkit {

struct BuildTime {
  uint64_t covered = 0;         // The time in which any run was going.
  std::vector<uint64_t> alone;  // For each run, the time in which no other was.
};

BuildTime MeasureBuildTime(const std::vector<CrateRun>& runs);

}  // namespace perfkit
