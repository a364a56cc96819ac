// Callgrind and Cachegrind files, through to their report, comparison and flame graph.

#include "base/saturating.h"
#include "fuzz/checks.h"
#include "fuzz/results.h"
#include "perfkit/analysis/cost_tree.h"
#include "perfkit/parsers/callgrind.h"

namespace perfkit::fuzz {
namespace {

void CheckTotals(const CostProfile& profile) {
  for (const CostPart& part : profile.parts) {
    Costs sum(profile.events.size());
    for (const CostPart::Function& function : part.functions) {
      for (size_t event = 0; event < sum.size(); ++event) {
        sum[event] = SaturatingAdd(sum[event], function.self.at(event));
        Require(function.self[event] <= function.inclusive.at(event));
      }
    }
    Require(sum == part.totals);
  }
}

}  // namespace

void TestOneInput(std::string_view input) {
  auto profile = ReadCallgrind({BorrowBytes(input)}, {.limits = kSmallLimits});
  if (!Accepted(profile.status())) {
    // Most mutations spoil the totals, and only recovery gets past that.
    profile = ReadCallgrind({BorrowBytes(input)}, {.recover = true, .limits = kSmallLimits});
    if (!Accepted(profile.status())) return;
    Require(!profile->diagnostics.empty(), "recovery must say what it left out");
  }
  CheckTotals(*profile);
  CheckCosts(*profile);
  const CallTree tree = Must(EstimateCallTree(*profile, {.max_nodes = 40}));
  Require(tree.InclusiveCosts().front() == profile->totals.front());
  CheckCallTree(tree);
}

}  // namespace perfkit::fuzz
