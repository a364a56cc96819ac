// How a build's compiler runs share its wall time.
#pragma once

#include <cstdint>
#include <vector>

#include "perfkit/model/summary.h"

namespace perfkit {

// The time in which any run was going.
uint64_t CoveredTime(const std::vector<CrateRun>& runs);

}  // namespace perfkit
