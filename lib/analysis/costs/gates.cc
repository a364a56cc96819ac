#include "analysis/costs/gates.h"

#include <algorithm>

#include "analysis/compare/verdict.h"
#include "analysis/costs/change.h"
#include "analysis/costs/events.h"
#include "base/status.h"
#include "model/figure.h"

namespace perfkit::costs {
namespace {

// Each repeat's total, or else that of the only run.
std::vector<uint64_t> TotalsOf(const CostProfile& profile, const std::string& region,
                               const std::string& event, uint64_t kept) {
  if (!profile.run) return {kept};
  for (const RepeatedTotal& total : profile.run->repeated_totals) {
    if (total.region == region && total.event == event && !total.values.empty())
      return total.values;
  }
  return {kept};
}

absl::StatusOr<std::vector<Reading>> Read(const Gate& gate, const CostProfile& base,
                                          const CostProfile& change,
                                          const CostComparison& comparison) {
  ASSIGN_OR_RETURN(const size_t column, FindEvent(comparison.events, gate.measure));
  const std::string& event = comparison.events[column];
  if (!IsRepeatable(event)) {
    return InvalidArgument(event, " is a measured time that never repeats, so it cannot gate");
  }
  std::vector<Reading> readings;
  for (const CostComparison::Region& region : comparison.regions) {
    if (!IsShared(region)) continue;
    const auto before = TotalsOf(base, region.name, event, (*region.totals.base)[column]);
    const auto after = TotalsOf(change, region.name, event, (*region.totals.change)[column]);
    readings.push_back({.measure = event,
                        .region = region.name,
                        .base = static_cast<double>(statistics::Median(before)),
                        .change = static_cast<double>(statistics::Median(after)),
                        .margin = statistics::EstimateShift(before, after).margin,
                        .runs = statistics::RunCounts{before.size(), after.size()}});
  }
  return readings;
}

}  // namespace

absl::Status Judge(std::span<const Gate> gates, const CostProfile& base, const CostProfile& change,
                   CostComparison& comparison) {
  if (!gates.empty() && std::ranges::none_of(comparison.regions, IsShared)) {
    return FailedPrecondition("the two sides share no region, so the gate has nothing to check");
  }
  const auto read = [&](const Gate& gate) { return Read(gate, base, change, comparison); };
  ASSIGN_OR_RETURN(comparison.gates, JudgeGates(gates, comparison.diagnostics, read));
  for (const GateResult& result : comparison.gates) {
    comparison.verdicts.push_back(
        {.gate = {result.gate.measure, result.gate.kind, result.gate.limit},
         .region = result.region,
         .base = WholeOf(result.base),
         .change = WholeOf(result.change),
         .tripped = result.verdict == GateVerdict::kTripped});
  }
  return absl::OkStatus();
}

}  // namespace perfkit::costs
