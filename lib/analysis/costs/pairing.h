// Finds each function of one build in another.
#pragma once

#include <vector>

#include "perfkit/analysis/cost_summary.h"

namespace perfkit::costs {

// Either is null where that side lacks the function.
struct FunctionPair {
  const CostSummary::Function* base = nullptr;
  const CostSummary::Function* change = nullptr;
};

// Every function of both sides is in exactly one pair.
std::vector<FunctionPair> PairFunctions(const std::vector<CostSummary::Function>& base,
                                        const std::vector<CostSummary::Function>& change);

// An address means nothing in another build, so each object's nameless functions become one.
void MergeNamelessFunctions(std::vector<CostSummary::Function>& functions);

}  // namespace perfkit::costs
