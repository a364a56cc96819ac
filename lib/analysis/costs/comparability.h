// Reasons, other than the code, why two sets of counts may differ.
#pragma once

#include <string>
#include <vector>

#include "perfkit/analysis/cost_summary.h"

namespace perfkit::costs {

// With each side's own diagnostics first.
Diagnostics ReasonsForDoubt(const CostProfile& base, const CostProfile& change);

// The same for one region, which either side may lack. `removed` names those that the change may.
Diagnostics ReasonsForDoubt(const CostSummary::Region* base, const CostSummary::Region* change,
                            const std::vector<std::string>& removed);

}  // namespace perfkit::costs
