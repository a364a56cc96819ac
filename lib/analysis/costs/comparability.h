// Reasons, other than the code, why two sets of counts may differ.
#pragma once

#include "perfkit/model/costs.h"

namespace perfkit::costs {

// With each side's own diagnostics first.
Diagnostics ReasonsForDoubt(const CostProfile& base, const CostProfile& change);

}  // namespace perfkit::costs
