#include "valgrind/repeats.h"

#include <algorithm>

#include "analysis/costs/change.h"
#include "analysis/costs/events.h"
#include "base/status.h"
#include "perfkit/analysis/cost_comparison.h"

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

absl::Status Spreads::Add(const CostProfile& first, const CostProfile& repeat) {
  ASSIGN_OR_RETURN(const CostComparison comparison, CompareCosts(first, repeat));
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
  return absl::OkStatus();
}

std::vector<UnstableFunction> Spreads::Finish() && {
  std::vector<Spread> sorted;
  sorted.reserve(spreads_.size());
  for (auto& [key, spread] : spreads_) sorted.push_back(std::move(spread));
  std::ranges::stable_sort(sorted, [](const Spread& a, const Spread& b) {
    return std::pair(a.event, b.function.most - b.function.least) <
           std::pair(b.event, a.function.most - a.function.least);
  });
  std::vector<UnstableFunction> functions;
  functions.reserve(sorted.size());
  for (Spread& spread : sorted) functions.push_back(std::move(spread.function));
  return functions;
}

}  // namespace perfkit::valgrind
