#include <algorithm>
#include <cmath>
#include <map>

#include "analysis/costs/change.h"
#include "analysis/costs/comparability.h"
#include "analysis/costs/events.h"
#include "analysis/costs/folding.h"
#include "analysis/costs/pairing.h"
#include "base/status.h"
#include "model/diagnostic_codes.h"
#include "model/percent.h"
#include "perfkit/analysis/cost_comparison.h"
#include "perfkit/base/quantity.h"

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
  const std::string label = RegionLabel(region.name, false);
  if (base == nullptr || change == nullptr) {
    comparison.diagnostics.push_back(
        Diagnose("unpaired_region", "only the ", base != nullptr ? "base" : "change",
                 " has the region '", label, "', so no total or gate covers it"));
    return;
  }
  if (base->runs != change->runs) {
    comparison.diagnostics.push_back(Diagnose("not_comparable", "the region '", label, "' ran ",
                                              Counted(base->runs, "time"), " in the base and ",
                                              change->runs, " in the change"));
  }
  region.functions = MovedFunctions(*base, *change, comparison.events);
  for (size_t i = 0; i < comparison.events.size(); ++i) {
    auto& [before, after] = comparison.totals;
    (*before)[i] = SaturatingAdd((*before)[i], base->totals[i]);
    (*after)[i] = SaturatingAdd((*after)[i], change->totals[i]);
  }
}

bool Trips(const CostGate& gate, uint64_t base, uint64_t change) {
  if (change <= base) return false;
  if (gate.kind == CostGate::Kind::kCount) return static_cast<double>(change - base) > gate.limit;
  return base == 0 || *PercentChange(base, change) > gate.limit;
}

absl::Status Judge(CostGate gate, CostComparison& comparison) {
  if (!std::isfinite(gate.limit) || gate.limit < 0) {
    return InvalidArgument("a gate's limit must be a number from 0 up");
  }
  ASSIGN_OR_RETURN(const size_t event, FindEvent(comparison.events, gate.event));
  gate.event = comparison.events[event];
  if (!IsRepeatable(gate.event)) {
    return InvalidArgument(gate.event, " is a measured time that never repeats, so it cannot gate");
  }
  if (std::ranges::none_of(comparison.regions, IsShared)) {
    return FailedPrecondition("the two sides share no region, so the gate has nothing to check");
  }
  for (const CostComparison::Region& region : comparison.regions) {
    if (!IsShared(region)) continue;
    const uint64_t base = (*region.totals.base)[event];
    const uint64_t change = (*region.totals.change)[event];
    comparison.verdicts.push_back({gate, region.name, base, change, Trips(gate, base, change)});
  }
  return absl::OkStatus();
}

absl::Status CheckSide(std::string_view side, const CostProfile& profile, bool has_gates) {
  if (profile.parts.empty() || IsAllZero(profile.totals)) {
    return FailedPrecondition("every count of the ", side, " is zero; there is nothing to compare");
  }
  if (!has_gates || !profile.is_partial) return absl::OkStatus();
  std::string message = Cat("a gate cannot judge the ", side, ", since some of it is missing:");
  for (const Diagnostic& diagnostic : profile.diagnostics) message += "\n" + diagnostic.message;
  return FailedPrecondition(message);
}

}  // namespace
}  // namespace costs

absl::StatusOr<CostGate> CostGate::Parse(std::string_view text, Kind kind) {
  const size_t equals = text.find('=');
  CostGate gate{.kind = kind};
  if (equals != std::string_view::npos) gate.event = Trimmed(text.substr(0, equals));
  std::string_view limit = Trimmed(text.substr(equals + 1));
  if (kind == Kind::kCount) {
    const auto count = ParseSize(limit);
    if (!count.ok()) return InvalidArgument("'", text, "' is not a count such as 5000 or Ir=5k");
    gate.limit = static_cast<double>(*count);
    return gate;
  }
  if (limit.ends_with('%')) limit.remove_suffix(1);
  gate.limit = ParseNumber<double>(Trimmed(limit)).value_or(-1);
  if (std::isfinite(gate.limit) && gate.limit >= 0) return gate;
  return InvalidArgument("'", text, "' is not a percentage such as 1.5 or Cycles=2%");
}

bool CostComparison::tripped() const { return std::ranges::any_of(verdicts, &Verdict::tripped); }

absl::StatusOr<CostComparison> CompareCosts(const CostProfile& base, const CostProfile& change,
                                            const std::vector<CostGate>& gates) {
  RETURN_IF_ERROR(costs::CheckSide("base", base, !gates.empty()));
  RETURN_IF_ERROR(costs::CheckSide("change", change, !gates.empty()));
  CostComparison comparison{.events = costs::SharedEvents(base, change),
                            .diagnostics = costs::ReasonsForDoubt(base, change)};
  if (comparison.events.empty()) return FailedPrecondition("the two sides share no event");
  comparison.totals = {Costs(comparison.events.size()), Costs(comparison.events.size())};

  const CostSummary before = costs::SummaryWith(base, comparison.events);
  const CostSummary after = costs::SummaryWith(change, comparison.events);
  std::map<std::string_view, std::pair<const CostSummary::Region*, const CostSummary::Region*>> all;
  for (const CostSummary::Region& region : before.regions) all[region.name].first = &region;
  for (const CostSummary::Region& region : after.regions) all[region.name].second = &region;
  for (const auto& [name, sides] : all) costs::AddRegion(sides.first, sides.second, comparison);

  for (const CostGate& gate : gates) RETURN_IF_ERROR(costs::Judge(gate, comparison));
  return comparison;
}

}  // namespace perfkit
