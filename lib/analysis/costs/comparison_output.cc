// A comparison of costs as a table, a report and JSON.

#include <algorithm>
#include <cmath>
#include <span>

#include "analysis/compare/gate_output.h"
#include "analysis/costs/change.h"
#include "analysis/costs/events.h"
#include "analysis/costs/folding.h"
#include "base/status.h"
#include "base/table/builder.h"
#include "model/diagnostics_json.h"
#include "model/format_version.h"
#include "model/percent.h"
#include "parsers/callgrind/run_folder.h"
#include "perfkit/analysis/cost_comparison.h"
#include "perfkit/base/quantity.h"

namespace perfkit {
namespace costs {
namespace {

using Pair = CostComparison::Pair;

// Nothing for growth from 0.
std::optional<double> Percent(uint64_t base, uint64_t change) {
  return base == change ? 0.0 : PercentChange(base, change);
}

// A name, the four columns of a change, and then `more`.
std::vector<ColumnSpec> ChangeColumns(ColumnSpec name, const std::vector<ColumnSpec>& more = {}) {
  std::vector<ColumnSpec> columns = {std::move(name),
                                     {"base", "Base", Measure::kCount},
                                     {"change", "Change", Measure::kCount},
                                     {"difference", "Difference", Measure::kCount, true},
                                     {"percent", "%", Measure::kPercent, true}};
  columns.insert(columns.end(), more.begin(), more.end());
  return columns;
}

std::vector<Cell> ChangeCells(std::string name, const Pair& pair, size_t event,
                              const std::vector<Cell>& more = {}) {
  const auto base = CountOf(pair.base, event);
  const auto change = CountOf(pair.change, event);
  std::vector<Cell> cells = {std::move(name), base, change, Difference(pair, event),
                             Percent(base.value_or(0), change.value_or(0))};
  cells.insert(cells.end(), more.begin(), more.end());
  return cells;
}

struct Move {
  const CostComparison::Region* region;
  const CostComparison::Function* function;
  const Pair* costs;
};

// All that moved in this event, the largest first.
std::vector<Move> Moves(const CostComparison& comparison, size_t event, const CostView& view) {
  std::vector<Move> moves;
  for (const CostComparison::Region& region : comparison.regions) {
    for (const CostComparison::Function& function : region.functions) {
      const Pair& costs = view.by_inclusive ? function.inclusive : function.self;
      if (Difference(costs, event) != 0) moves.push_back({&region, &function, &costs});
    }
  }
  std::ranges::stable_sort(moves, std::greater(), [&](const Move& move) {
    return Magnitude(Difference(*move.costs, event));
  });
  return moves;
}

size_t ShownCount(size_t count, const CostView& view) {
  return view.top == 0 ? count : std::min(view.top, count);
}

bool HasRegions(const CostComparison& comparison) {
  return !comparison.regions.empty() && !comparison.regions.back().name.empty();
}

std::string Growth(uint64_t base, uint64_t change) {
  if (base == change) return "is unchanged";
  const auto percent = PercentChange(base, change);
  return Cat(change > base ? "rose" : "fell", " by ",
             FormatCount(Magnitude(SignedDifference(change, base))),
             percent ? Cat(" (", FormatPercent(std::abs(*percent)), ")") : " from 0");
}

std::string Headline(const CostComparison& comparison, size_t event) {
  if (std::ranges::none_of(comparison.regions, IsShared)) return "The two sides share no region";
  const std::optional<GateVerdict> verdict = VerdictOf(comparison.gates);
  return Cat(verdict ? Cat("Gate ", NameOf(*verdict), ": ") : "", comparison.events[event], " ",
             Growth((*comparison.totals.base)[event], (*comparison.totals.change)[event]),
             HasRegions(comparison) ? " over all regions" : "");
}

// The gates that did not pass, and the diagnostics.
Document::Facts Findings(const CostComparison& comparison) {
  Document::Facts facts = DescribeGates(comparison.gates, GateVerdict::kInconclusive);
  for (const Diagnostic& each : comparison.diagnostics) facts.push_back({"Warning", each.message});
  return facts;
}

Table EventTable(const CostComparison& comparison) {
  TableBuilder table(ChangeColumns({"event", "Event"}));
  for (size_t i = 0; i < comparison.events.size(); ++i) {
    table.AddRow(ChangeCells(EventLabel(comparison.events[i]), comparison.totals, i));
  }
  return std::move(table).Finish();
}

Table RegionTable(const CostComparison& comparison, size_t event) {
  TableBuilder table(ChangeColumns({"region", Cat("Region (", comparison.events[event], ")")}));
  for (const CostComparison::Region& region : comparison.regions) {
    table.AddRow(ChangeCells(RegionLabel(region.name, false), region.totals, event));
  }
  return std::move(table).Finish();
}

Table MovesForPeople(const CostComparison& comparison, const std::vector<Move>& moves, size_t event,
                     const CostView& view) {
  const std::string heading =
      Cat("Function (", view.by_inclusive ? "inclusive " : "self ", comparison.events[event], ")");
  std::vector<ColumnSpec> places = {{"file", "File"}};
  if (HasRegions(comparison)) places.insert(places.begin(), {"region", "Region"});
  TableBuilder table(ChangeColumns({"function", heading}, places));
  const size_t shown = ShownCount(moves.size(), view);
  for (const auto& [region, function, costs] : std::span(moves).first(shown)) {
    std::vector<Cell> cells = {PlaceLabel(function->name)};
    if (HasRegions(comparison)) cells.insert(cells.begin(), RegionLabel(region->name, false));
    table.AddRow(ChangeCells(NameLabel(function->name), *costs, event, cells));
  }
  if (shown < moves.size()) table.AddRow({Cat("(", FormatCount(moves.size() - shown), " more)")});
  return std::move(table).Finish();
}

void WritePair(JsonWriter& json, const std::vector<std::string>& events, const Pair& pair) {
  const auto write_side = [&](std::string_view key, const std::optional<Costs>& side) {
    side ? WriteCosts(json.Key(key), events, *side) : json.Field(key, std::nullopt);
  };
  json.Object([&] {
    write_side("base", pair.base);
    write_side("change", pair.change);
  });
}

}  // namespace
}  // namespace costs

absl::StatusOr<Table> ToTable(const CostComparison& comparison, const CostView& view) {
  ASSIGN_OR_RETURN(const size_t event, costs::FindEvent(comparison.events, view.event));
  TableBuilder table(costs::ChangeColumns(
      {"function", "Function"}, {{"file", "File"}, {"object", "Object"}, {"region", "Region"}}));
  std::vector<costs::Move> moves = costs::Moves(comparison, event, view);
  moves.resize(costs::ShownCount(moves.size(), view));
  for (const auto& [region, function, pair] : moves) {
    const FunctionName& name = function->name;
    table.AddRow(
        costs::ChangeCells(name.name, *pair, event, {name.file, name.object, region->name}));
  }
  return std::move(table).Finish();
}

absl::StatusOr<Document> Describe(const CostComparison& comparison, const CostView& view) {
  ASSIGN_OR_RETURN(const size_t event, costs::FindEvent(comparison.events, view.event));
  Document document;
  auto& blocks = document.blocks;
  blocks.emplace_back(Document::Heading{costs::Headline(comparison, event)});
  if (auto facts = costs::Findings(comparison); !facts.empty()) {
    blocks.emplace_back(std::move(facts));
  }
  if (costs::HasRegions(comparison)) blocks.emplace_back(costs::RegionTable(comparison, event));
  if (const auto moves = costs::Moves(comparison, event, view); !moves.empty()) {
    blocks.emplace_back(costs::MovesForPeople(comparison, moves, event, view));
  }
  blocks.emplace_back(costs::EventTable(comparison));
  return document;
}

absl::Status WriteCostComparisonJson(const CostComparison& comparison, Sink& sink) {
  JsonWriter json(sink);
  const std::vector<std::string>& events = comparison.events;
  json.Object([&] {
    WriteFormatVersionField(json);
    WriteGateFields(json, comparison.gates);
    costs::WritePair(json.Key("totals"), events, comparison.totals);
    json.Key("regions").Objects(comparison.regions, [&](const CostComparison::Region& region) {
      json.Field("name", region.name);
      costs::WritePair(json.Key("totals"), events, region.totals);
      json.Key("functions").Objects(region.functions, [&](const auto& function) {
        callgrind::WriteNameFields(json, function.name);
        costs::WritePair(json.Key("self"), events, function.self);
        costs::WritePair(json.Key("inclusive"), events, function.inclusive);
      });
    });
    WriteDiagnosticsField(json, comparison.diagnostics);
  });
  return json.Finish();
}

}  // namespace perfkit
