// Takes the results that several parsers give through all that uses them.
#pragma once

#include "perfkit/model/call_tree.h"
#include "perfkit/model/costs.h"
#include "perfkit/model/summary.h"

namespace perfkit::fuzz {

void CheckSummary(const Summary& summary);
void CheckCallTree(const CallTree& tree);
void CheckCosts(const CostProfile& profile);

}  // namespace perfkit::fuzz
