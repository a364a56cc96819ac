#include <algorithm>
#include <map>

#include "analysis/costs/change.h"
#include "analysis/costs/comparability.h"
#include "analysis/costs/events.h"
#include "analysis/costs/folding.h"
#include "analysis/costs/gates.h"
#include "analysis/costs/pairing.h"
#include "base/containers.h"
#include "base/status.h"
#include "perfkit/analysis/cost_comparison.h"

namespace perfkit {
namespace costs {
namespace {

// One side's summary, with its costs cut down to `events` and put in their order.
CostSummary SummaryWith(const CostProfile& profile, const std::vector<std::string>& events) {
  CostSummary summary = SummarizeCosts(profile);
  std::vector<size_t> columns;
  columns.reserve(events.size());
  for (const std::string& event : events) columns.push_back(*FindEvent(summary.events, event));
  const auto select = [&](Costs& costs) {
    const Costs all = std::exchange(costs, {});
    for (const size_t column : columns) costs.push_back(all[column]);
  };
  for (CostSummary::Region& region : summary.regions) {
    MergeNamelessFunctions(region.functions);
    if (summary.events == events) continue;
    select(region.totals);
    for (CostSummary::Function& function : region.functions) {
      select(function.self);
      select(function.inclusive);
    }
  }
  return summary;
}

std::vector<std::string> SharedEvents(const CostProfile& base, const CostProfile& change) {
  std::vector<std::string> shared = Events(base.events).names();
  const Events others(change.events);
  std::erase_if(shared,
                [&](const auto& name) { return !std::ranges::count(others.names(), name); });
  return shared;
}

bool HasMoved(const CostComparison::Function& function, const std::vector<std::string>& events) {
  for (size_t i = 0; i < events.size(); ++i) {
    if (!IsRepeatable(events[i])) continue;
    if (Difference(function.self, i) != 0 || Difference(function.inclusive, i) != 0) return true;
  }
  return false;
}

std::vector<CostComparison::Function> MovedFunctions(const CostSummary::Region& base,
                                                     const CostSummary::Region& change,
                                                     const std::vector<std::string>& events) {
  std::vector<CostComparison::Function> moved;
  for (const auto& [before, after] : PairFunctions(base.functions, change.functions)) {
    CostComparison::Function function{.name = (after != nullptr ? after : before)->name};
    if (before != nullptr) {
      function.self.base = before->self;
      function.inclusive.base = before->inclusive;
    }
    if (after != nullptr) {
      function.self.change = after->self;
      function.inclusive.change = after->inclusive;
    }
    if (HasMoved(function, events)) moved.push_back(std::move(function));
  }
  std::ranges::sort(moved, [](const auto& a, const auto& b) {
    return std::forward_as_tuple(Magnitude(Difference(b.self, 0)), a.name, a.self.base) <
           std::forward_as_tuple(Magnitude(Difference(a.self, 0)), b.name, b.self.base);
  });
  return moved;
}

void AddRegion(const CostSummary::Region* base, const CostSummary::Region* change,
               CostComparison& comparison) {
  CostComparison::Region& region = comparison.regions.emplace_back();
  region.name = (base != nullptr ? base : change)->name;
  if (base != nullptr) region.totals.base = base->totals;
  if (change != nullptr) region.totals.change = change->totals;
  if (base == nullptr || change == nullptr) return;
  region.functions = MovedFunctions(*base, *change, comparison.events);
  for (size_t i = 0; i < comparison.events.size(); ++i) {
    auto& [before, after] = comparison.totals;
    (*before)[i] = SaturatingAdd((*before)[i], base->totals[i]);
    (*after)[i] = SaturatingAdd((*after)[i], change->totals[i]);
  }
}

absl::Status CheckSide(std::string_view side, const CostProfile& profile) {
  if (!profile.parts.empty() && !IsAllZero(profile.totals)) return absl::OkStatus();
  return FailedPrecondition("every count of the ", side, " is zero; there is nothing to compare");
}

}  // namespace
}  // namespace costs

absl::StatusOr<CostGate> CostGate::Parse(std::string_view text, Kind kind) {
  ASSIGN_OR_RETURN(const Gate gate, Gate::Parse(text, kind));
  return CostGate{gate.measure, gate.kind, gate.limit};
}

bool CostComparison::tripped() const { return std::ranges::any_of(verdicts, &Verdict::tripped); }

absl::StatusOr<CostComparison> CompareCostsWith(const CostProfile& base, const CostProfile& change,
                                                const CostComparisonOptions& options) {
  RETURN_IF_ERROR(costs::CheckSide("base", base));
  RETURN_IF_ERROR(costs::CheckSide("change", change));
  CostComparison comparison{.events = costs::SharedEvents(base, change),
                            .diagnostics = costs::ReasonsForDoubt(base, change)};
  if (comparison.events.empty()) return FailedPrecondition("the two sides share no event");
  comparison.totals = {Costs(comparison.events.size()), Costs(comparison.events.size())};

  const CostSummary before = costs::SummaryWith(base, comparison.events);
  RETURN_IF_ERROR(options.monitor.Check());
  const CostSummary after = costs::SummaryWith(change, comparison.events);
  std::map<std::string_view, std::pair<const CostSummary::Region*, const CostSummary::Region*>> all;
  for (const CostSummary::Region& region : before.regions) all[region.name].first = &region;
  for (const CostSummary::Region& region : after.regions) all[region.name].second = &region;
  for (const auto& [name, sides] : all) {
    RETURN_IF_ERROR(options.monitor.Check());
    Append(comparison.diagnostics,
           costs::ReasonsForDoubt(sides.first, sides.second, options.removed));
    costs::AddRegion(sides.first, sides.second, comparison);
  }
  RETURN_IF_ERROR(options.monitor.Check());
  RETURN_IF_ERROR(costs::Judge(options.gates, base, change, comparison));
  return comparison;
}

absl::StatusOr<CostComparison> CompareCosts(const CostProfile& base, const CostProfile& change,
                                            const std::vector<CostGate>& gates) {
  CostComparisonOptions options;
  for (const auto& [event, kind, limit] : gates) options.gates.push_back({event, kind, limit});
  return CompareCostsWith(base, change, options);
}

}  // namespace perfkit
