// Inclusive costs that count recursion once.
#pragma once

#include "perfkit/model/costs.h"

namespace perfkit::callgrind {

// Sets each function's `inclusive` from the part's self costs, calls and totals.
void ComputeInclusiveCosts(CostPart& part);

}  // namespace perfkit::callgrind
