// The results of simulated counts and of their comparison.

#include "analysis/costs/change.h"
#include "analysis/costs/events.h"
#include "analysis/results/parts.h"
#include "base/status.h"
#include "model/percent.h"

namespace perfkit {
namespace {

Table TotalsOf(const CostSummary& summary) {
  size_t index = 0;
  return TableOf({{"event"}, CountColumn("total")}, summary.events,
                 [&](const std::string& event) { return Cells{event, summary.totals[index++]}; });
}

Table RegionsOf(const CostSummary& summary) {
  TableBuilder table(
      HeadedByKeys({{"region"}, CountColumn("runs"), {"event"}, CountColumn("total")}));
  for (const CostSummary::Region& region : summary.regions) {
    for (size_t i = 0; i < summary.events.size(); ++i)
      table.AddRow({region.name, region.runs, summary.events[i], region.totals[i]});
  }
  return std::move(table).Finish();
}

// One row per region and event.
Table ChangesOf(const std::vector<CostComparison::Region>& regions,
                const std::vector<std::string>& events) {
  const ColumnSpec percent{"percent", "", Measure::kPercent, true};
  TableBuilder table(HeadedByKeys({{"region"},
                                   {"event"},
                                   CountColumn("base"),
                                   CountColumn("change"),
                                   CountColumn("difference", true),
                                   percent}));
  for (const CostComparison::Region& region : regions) {
    for (size_t i = 0; i < events.size(); ++i) {
      const auto base = costs::CountOf(region.totals.base, i);
      const auto change = costs::CountOf(region.totals.change, i);
      const int64_t difference = costs::Difference(region.totals, i);
      table.AddRow({region.name, events[i], base, change, difference,
                    difference == 0 ? 0.0 : PercentChange(base.value_or(0), change.value_or(0))});
    }
  }
  return std::move(table).Finish();
}

Table TotalsOf(const CostComparison& comparison) {
  Table table = ChangesOf({{.totals = comparison.totals}}, comparison.events);
  table.columns.erase(table.columns.begin());  // The totals are of no one region.
  return table;
}

absl::StatusOr<Table> FactsOf(const CostComparison& comparison, const CostView& view) {
  ASSIGN_OR_RETURN(const size_t event, costs::FindEvent(comparison.events, view.event));
  return OneRow({{{"event"}, comparison.events[event]},
                 {IdColumn("by_inclusive"), view.by_inclusive},
                 VerdictFact(comparison.gates)});
}

}  // namespace

Result ToResult(const Kept<CostProfile>& profile, const CostView& view) {
  return Result({.tables = {{"rows", [=] { return ToTable(SummarizeCosts(*profile), view); }},
                            {"totals", [=] { return TotalsOf(SummarizeCosts(*profile)); }},
                            {"regions", [=] { return RegionsOf(SummarizeCosts(*profile)); }}},
                 .describe = [=] { return Describe(*profile, view); },
                 .write_json = [=](Sink& sink) { return WriteCostsJson(*profile, sink); },
                 .diagnostics = profile->diagnostics});
}

Result ToResult(const Kept<CostComparison>& comparison, const CostView& view) {
  return Result(
      {.tables = {{"rows", [=] { return ToTable(*comparison, view); }},
                  {"totals", [=] { return TotalsOf(*comparison); }},
                  {"regions", [=] { return ChangesOf(comparison->regions, comparison->events); }},
                  {"facts", [=] { return FactsOf(*comparison, view); }}},
       .describe = [=] { return Describe(*comparison, view); },
       .write_json = [=](Sink& sink) { return WriteCostComparisonJson(*comparison, sink); },
       .diagnostics = comparison->diagnostics,
       .gates = comparison->gates});
}

}  // namespace perfkit
