#include "valgrind/repeats.h"

#include <algorithm>

#include "analysis/costs/change.h"
#include "analysis/costs/events.h"
#include "base/status.h"
#include "model/diagnostic_codes.h"

namespace perfkit::valgrind {
namespace {

// The number of events if none did.
size_t FirstThatMoved(const std::vector<std::string>& events, const CostComparison::Pair& pair) {
  size_t event = 0;
  while (event < events.size() &&
         (!costs::IsRepeatable(events[event]) || costs::Difference(pair, event) == 0)) {
    ++event;
  }
  return event;
}

}  // namespace

absl::Status Repeats::Add(const CostProfile& repeat) {
  ASSIGN_OR_RETURN(const CostComparison comparison, CompareCosts(*kept_, repeat));
  ++runs_;
  AddSpreads(comparison);
  AddTotals(comparison);
  AddDoubts(repeat);
  return absl::OkStatus();
}

void Repeats::AddSpreads(const CostComparison& comparison) {
  const auto note = [&](const std::string& region, const FunctionName& name,
                        const CostComparison::Pair& pair) {
    const size_t event = FirstThatMoved(comparison.events, pair);
    if (event == comparison.events.size()) return;
    const auto [least, most] = std::minmax({costs::CountOf(pair.base, event).value_or(0),
                                            costs::CountOf(pair.change, event).value_or(0)});
    const Spread fresh{event, {region, name, comparison.events[event], least, most}};
    Spread& spread = spreads_.try_emplace({region, name}, fresh).first->second;
    if (event < spread.event) spread = fresh;
    if (event != spread.event) return;
    spread.function.least = std::min(spread.function.least, least);
    spread.function.most = std::max(spread.function.most, most);
  };
  for (const CostComparison::Region& region : comparison.regions) {
    if (!costs::IsShared(region)) note(region.name, {.name = "(all of it)"}, region.totals);
    for (const auto& function : region.functions) note(region.name, function.name, function.self);
  }
}

void Repeats::AddTotals(const CostComparison& comparison) {
  for (const CostComparison::Region& region : comparison.regions) {
    if (!region.totals.base) continue;
    for (size_t event = 0; event < comparison.events.size(); ++event) {
      if (!costs::IsRepeatable(comparison.events[event])) continue;
      const RepeatedTotal first{
          region.name, comparison.events[event], {(*region.totals.base)[event]}};
      RepeatedTotal& total = totals_.try_emplace({region.name, event}, first).first->second;
      total.values.push_back(costs::CountOf(region.totals.change, event).value_or(0));
    }
  }
}

// One of each code is enough to stop a gate.
void Repeats::AddDoubts(const CostProfile& repeat) {
  Diagnostics& kept = kept_->diagnostics;
  for (const Diagnostic& diagnostic : repeat.diagnostics) {
    if (DoubtOf(diagnostic) != Doubt::kMissingEvidence) continue;
    if (std::ranges::count(kept, diagnostic.code, &Diagnostic::code) > 0) continue;
    const auto [text, remedies] = Prose("in run ", runs_, ", ", Quoted(diagnostic)).In(AsFlag);
    kept.push_back({diagnostic.code, text, remedies});
  }
}

void Repeats::Finish() && {
  RunRecord& record = *kept_->run;
  for (auto& [key, total] : totals_) record.repeated_totals.push_back(std::move(total));
  std::vector<Spread> sorted;
  sorted.reserve(spreads_.size());
  for (auto& [key, spread] : spreads_) sorted.push_back(std::move(spread));
  std::ranges::stable_sort(sorted, [](const Spread& a, const Spread& b) {
    return std::pair(a.event, b.function.most - b.function.least) <
           std::pair(b.event, a.function.most - a.function.least);
  });
  for (Spread& spread : sorted) record.unstable.push_back(std::move(spread.function));
}

}  // namespace perfkit::valgrind
