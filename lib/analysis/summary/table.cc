#include <algorithm>
#include <utility>

#include "analysis/dialects/dialect.h"
#include "analysis/summary/presenting.h"
#include "base/table/builder.h"
#include "base/text/text.h"
#include "model/percent.h"
#include "perfkit/analysis/summary_table.h"
#include "perfkit/base/quantity.h"

namespace perfkit {
namespace {

Table RowsForPeople(const Summary& summary) {
  constexpr size_t kAlways = 3;
  std::vector<std::string_view> keys = {"label", "self_time", "percent_total_time"};
  if (HasPhases(summary.grouping)) {
    keys.insert(keys.end(), {"instance_count", "phases"});
  } else {
    keys.insert(keys.end(), {"time", "invocation_count", "number_of_cache_hits", "blocked_time",
                             "incremental_load_time", "incremental_hashing_time"});
  }
  Table table = PickColumns(ToTable(summary), keys, kAlways);
  if (!summary.unit.is_time()) table.columns[1].spec.heading += Cat(" (", summary.unit.name, ")");
  return table;
}

Document::Facts Overview(const Summary& summary) {
  const Unit& unit = summary.unit;
  Document::Facts facts;
  const bool is_set = summary.crates.size() > 1;
  if (is_set) facts.push_back({"Compiler runs", FormatCount(summary.crates.size())});
  if (summary.wall_time) {
    facts.push_back({"Wall time", Cat(unit.Format(*summary.wall_time),
                                      is_set ? ", with any compiler running" : "")});
  }
  facts.push_back(
      {TotalTimeName(unit), Cat(unit.Format(summary.total_time), ", summed over threads, of which ",
                                unit.Format(summary.Totals().self_time), " in the rows above")});
  for (const Section& section : summary.sections) {
    facts.push_back(
        {section.name, Cat(unit.Format(section.value), is_set ? ", summed over runs" : "")});
  }
  if (summary.event_count) facts.push_back({"Events", FormatCount(*summary.event_count)});
  return facts;
}

Table Artifacts(const Summary& summary) {
  TableBuilder table({{"label", "Artifact"},
                      {"bytes", "Size", Measure::kBytes},
                      {"count", "Count", Measure::kCount}});
  for (const auto& [label, value] : summary.artifact_sizes) {
    table.AddRow(IsCountedInBytes(label) ? std::vector<Cell>{label, value}
                                         : std::vector<Cell>{label, std::nullopt, value});
  }
  return PickColumns(std::move(table).Finish(), {"label", "bytes", "count"}, 1);
}

}  // namespace

Summary KeepTopRows(Summary summary, const RowFilter& filter) {
  std::vector<SummaryRow>& rows = summary.rows;
  auto kept_end = std::ranges::find_if(rows, [&](const SummaryRow& row) {
    return PercentOf(row.self_time, summary.total_time).value_or(0) < filter.percent_above;
  });
  if (filter.top > 0 && std::cmp_greater(kept_end - rows.begin(), filter.top)) {
    kept_end = rows.begin() + static_cast<std::ptrdiff_t>(filter.top);
  }
  if (kept_end == rows.end()) return summary;

  // A remainder that was saved no longer says how many rows it holds.
  SummaryRow rest{.label = summary.remainder ? "(others)" : RemainderLabel(rows.end() - kept_end)};
  if (summary.remainder) rest.Add(*summary.remainder);
  std::for_each(kept_end, rows.end(), [&](const SummaryRow& row) { rest.Add(row); });
  rest.phases.clear();
  rows.erase(kept_end, rows.end());
  summary.remainder = std::move(rest);
  return summary;
}

Table ToTable(const Summary& summary) {
  std::vector<ColumnSpec> columns = {{"label", HeadingOf(summary.grouping)}};
  for (const SummaryColumn& column : kSummaryColumns) {
    columns.push_back(SpecOf(column, summary.unit, /*is_change=*/false));
  }
  columns.push_back({"percent_total_time", "Share", Measure::kPercent});
  if (HasPhases(summary.grouping)) {
    columns.push_back({"instance_count", "Instances", Measure::kCount});
    columns.push_back({"phases", "Mostly in"});
  }

  TableBuilder table(columns);
  const auto add = [&](const SummaryRow& row) {
    std::vector<Cell> cells = {row.label};
    for (const SummaryColumn& column : kSummaryColumns) cells.emplace_back(row.*column.figure);
    cells.insert(cells.end(), {PercentOf(row.self_time, summary.total_time), row.instance_count,
                               DescribePhases(row)});
    table.AddRow(cells);
  };
  std::ranges::for_each(summary.rows, add);
  if (summary.remainder) add(*summary.remainder);
  return std::move(table).Finish();
}

Document Describe(const Summary& summary) {
  Document document{{RowsForPeople(summary), Overview(summary)}};
  if (!summary.artifact_sizes.empty() && summary.grouping == Grouping::kLabel) {
    document.blocks.emplace_back(Artifacts(summary));
  }
  return document;
}

}  // namespace perfkit
