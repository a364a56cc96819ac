// The results of a self-profile and of what is made from it: call trees, summaries and diffs.

#include "analysis/results/parts.h"
#include "model/summary_columns.h"
#include "perfkit/analysis/aggregate.h"
#include "perfkit/analysis/diff.h"
#include "perfkit/analysis/site_summary.h"
#include "perfkit/analysis/summary_table.h"
#include "perfkit/model/call_tree.h"
#include "perfkit/parsers/profile.h"
#include "perfkit/parsers/saved_summary.h"

namespace perfkit {
namespace {

Table FactsOf(const Profile& profile) {
  const std::optional<Metadata>& run = profile.metadata();
  const Cell unknown = std::nullopt;
  return OneRow({{{"name"}, profile.name()},
                 {IdColumn("format_version"), profile.format_version()},
                 {CountColumn("event_count"), profile.event_count()},
                 {{"unit"}, profile.unit().name},
                 {{"cmd"}, run ? run->cmd : unknown},
                 {IdColumn("process_id"), run ? run->process_id : unknown},
                 {IdColumn("start_time"), run ? run->start_time : unknown},
                 {{"counter"}, run ? run->counter.name : unknown}});
}

Table NodesOf(const CallTree& tree) {
  const std::vector<uint64_t> inclusive = tree.InclusiveCosts();
  size_t row = 0;
  return TableOf({{"name"},
                  IdColumn("parent"),
                  tree.unit.CostColumn("self", ""),
                  tree.unit.CostColumn("inclusive", "")},
                 tree.nodes, [&](const CallTree::Node& node) {
                   const Cell parent = row == 0 ? Cell(std::nullopt) : node.parent;
                   return Cells{tree.names[node.name], parent, node.self, inclusive[row++]};
                 });
}

Table FactsOf(const Summary& summary) {
  return OneRow({{{"unit"}, summary.unit.name},
                 {{"by"}, NameOf(summary.grouping)},
                 {summary.unit.CostColumn("total_time", ""), summary.total_time},
                 {summary.unit.CostColumn("wall_time", ""), summary.wall_time},
                 {CountColumn("event_count"), summary.event_count},
                 {{"cpu_time", "", Measure::kNanoseconds}, summary.cpu_time},
                 {IdColumn("cpu_time_is_estimated"), summary.is_cpu_time_estimated},
                 {{"compiler"}, summary.compiler}});
}

// With the columns of "rows".
Table RemainderOf(const Summary& summary) {
  Summary rest{.unit = summary.unit, .grouping = summary.grouping};
  rest.remainder = summary.remainder;
  rest.total_time = summary.total_time;
  rest.cpu_time = summary.cpu_time;
  return ToTable(rest);
}

Table ValuesOf(const std::vector<Section>& sections, const Unit& unit) {
  return TableOf({{"name"}, unit.CostColumn("value", "")}, sections,
                 [](const Section& each) { return Cells{each.name, each.value}; });
}

Table ArtifactSizesOf(const Summary& summary) {
  return TableOf({{"label"}, CountColumn("value")}, summary.artifact_sizes,
                 [](const ArtifactSize& each) { return Cells{each.label, each.value}; });
}

Table CratesOf(const Summary& summary) {
  const ColumnSpec wall_time = summary.unit.CostColumn("wall_time", "");
  const ColumnSpec total_time = summary.unit.CostColumn("total_time", "");
  return TableOf({{"label"},
                  {"name"},
                  {"version"},
                  {"role"},
                  IdColumn("start_time"),
                  wall_time,
                  total_time,
                  {"cpu_time", "", Measure::kNanoseconds},
                  IdColumn("own"),
                  {"run_id"}},
                 summary.crates, [](const CrateRun& run) {
                   const auto& [name, version, role] = run.crate;
                   return Cells{run.label,      name,          version,        role,
                                run.start_time, run.wall_time, run.total_time, run.cpu_time,
                                run.is_own,     run.run_id};
                 });
}

Table PhasesOf(const Summary& summary) {
  TableBuilder table(
      HeadedByKeys({{"label"}, {"phase"}, summary.unit.CostColumn("self_time", "")}));
  for (const SummaryRow& row : summary.rows) {
    for (const Phase& phase : row.phases) table.AddRow({row.label, phase.name, phase.self_time});
  }
  return std::move(table).Finish();
}

Table SiteRowsOf(std::span<const SiteRow> rows) {
  std::vector<ColumnSpec> columns = {{"label"}, {"percent_total_time", "", Measure::kPercent}};
  for (const SummaryColumn& column : kSummaryColumns) columns.push_back(CountColumn(column.key));
  return TableOf(columns, rows, [](const SiteRow& row) {
    Cells cells = {row.label, row.percent_total_time};
    for (const SummaryColumn& column : kSummaryColumns) cells.emplace_back(row.*column.figure);
    return cells;
  });
}

Table FactsOf(const SummaryDiff& diff) {
  return OneRow({{{"unit"}, diff.unit.name},
                 {diff.unit.CostColumn("base_total_time", ""), diff.total_time.base},
                 {diff.unit.CostColumn("change_total_time", ""), diff.total_time.change},
                 {{"percent", "", Measure::kPercent}, diff.total_time.Percent()},
                 {IdColumn("within_noise"), diff.total_time.within_noise},
                 {{"by"}, NameOf(diff.grouping)},
                 {CountColumn("base_runs"), diff.base_runs},
                 {CountColumn("change_runs"), diff.change_runs},
                 VerdictFact(diff.gates)});
}

// The figures are in `unit`, or else are plain counts.
Table ChangesOf(const char* key, const std::vector<Change>& changes,
                const std::optional<Unit>& unit) {
  const auto figure = [&](const char* name, bool is_change = false) {
    return unit ? unit->CostColumn(name, "", is_change) : CountColumn(name, is_change);
  };
  const ColumnSpec percent{"percent", "", Measure::kPercent, true};
  return TableOf({{key},
                  figure("base"),
                  figure("change"),
                  figure("difference", true),
                  percent,
                  IdColumn("within_noise"),
                  {"margin", "", Measure::kReal}},
                 changes, [](const Change& each) {
                   return Cells{each.name,      each.base,         each.change, each.Difference(),
                                each.Percent(), each.within_noise, each.margin};
                 });
}

Table SelfTimesOf(std::span<const RowChange> rows, const Unit& unit) {
  std::vector<Change> changes;
  for (const RowChange& row : rows) changes.push_back(row.self_time);
  return ChangesOf("label", changes, unit);
}

Table RemainderOf(const SummaryDiff& diff) {
  if (!diff.remainder) return SelfTimesOf({}, diff.unit);
  return SelfTimesOf({&*diff.remainder, 1}, diff.unit);
}

Table TotalsOf(const SummaryDiff& diff) {
  std::vector<Change> totals;
  const auto add = [&](const char* name, const std::optional<Change>& total) {
    if (total) totals.emplace_back(*total).name = name;
  };
  add("total_time", diff.total_time);
  add("wall_time", diff.wall_time);
  add("cpu_time", diff.cpu_time);
  return ChangesOf("name", totals, diff.unit);
}

}  // namespace

Result ToResult(const Profile& profile) {
  return Result({.tables = {{"facts", [=] { return FactsOf(profile); }}},
                 .diagnostics = profile.diagnostics()});
}

Result ToResult(const Kept<CallTree>& tree) {
  return Result(
      {.tables = {{"rows", [=] { return NodesOf(*tree); }}}, .diagnostics = tree->diagnostics});
}

Result ToResult(const Kept<Summary>& summary) {
  return Result(
      {.tables = {{"rows", [=] { return ToTable(*summary); }},
                  {"facts", [=] { return FactsOf(*summary); }},
                  {"sections", [=] { return ValuesOf(summary->sections, summary->unit); }},
                  {"artifact_sizes", [=] { return ArtifactSizesOf(*summary); }},
                  {"crates", [=] { return CratesOf(*summary); }},
                  {"phases", [=] { return PhasesOf(*summary); }},
                  {"outside_compiler",
                   [=] { return ValuesOf(summary->outside_compiler, summary->unit); }},
                  {"macros", [=] { return ValuesOf(summary->macros, summary->unit); }},
                  {"remainder", [=] { return RemainderOf(*summary); }}},
       .describe = [=] { return Describe(*summary); },
       .write_json = [=](Sink& sink) { return WriteSummaryJson(*summary, sink); },
       .diagnostics = summary->diagnostics});
}

Result ToResult(const Kept<SiteSummary>& summary) {
  const auto artifact_sizes = [=] {
    return TableOf({{"label"}, CountColumn("bytes")}, summary->artifact_sizes,
                   [](const ArtifactSize& each) { return Cells{each.label, each.value}; });
  };
  return Result({.tables = {{"rows", [=] { return SiteRowsOf(summary->rows); }},
                            {"totals", [=] { return SiteRowsOf({&summary->totals, 1}); }},
                            {"artifact_sizes", artifact_sizes}},
                 .write_json = [=](Sink& sink) { return WriteSiteSummaryJson(*summary, sink); }});
}

Result ToResult(const Kept<SummaryDiff>& diff) {
  return Result(
      {.tables = {{"rows", [=] { return ToTable(*diff); }},
                  {"facts", [=] { return FactsOf(*diff); }},
                  {"sections", [=] { return ChangesOf("name", diff->sections, diff->unit); }},
                  {"artifact_sizes", [=] { return ChangesOf("name", diff->artifact_sizes, {}); }},
                  {"crates", [=] { return ChangesOf("name", diff->crates, diff->unit); }},
                  {"totals", [=] { return TotalsOf(*diff); }},
                  {"self_times", [=] { return SelfTimesOf(diff->rows, diff->unit); }},
                  {"remainder", [=] { return RemainderOf(*diff); }}},
       .describe = [=] { return Describe(*diff); },
       .write_json = [=](Sink& sink) { return WriteDiffJson(*diff, sink); },
       .diagnostics = diff->diagnostics,
       .gates = diff->gates});
}

Result ToResult(const Kept<Aggregate>& aggregate, size_t top) {
  return Result({.tables = {{"rows", [=] { return ToTable(*aggregate, top); }}},
                 .describe = [=] { return Describe(*aggregate, top); },
                 .write_json = [=](Sink& out) { return WriteAggregateJson(*aggregate, out, top); },
                 .diagnostics = aggregate->diagnostics});
}

}  // namespace perfkit
