#include <algorithm>
#include <functional>
#include <span>
#include <utility>

#include "analysis/dialects/dialect.h"
#include "analysis/summary/presenting.h"
#include "base/table/builder.h"
#include "base/text/text.h"
#include "model/compilers.h"
#include "model/percent.h"
#include "perfkit/analysis/summary_table.h"
#include "perfkit/base/quantity.h"

namespace perfkit {
namespace {

void SortByCpuTime(std::vector<SummaryRow>& rows) {
  std::ranges::stable_sort(rows, std::greater(), &SummaryRow::cpu_time);
}

// The larger steps outside the compiler join the rows, and all waiting leaves them for the last.
Summary RankedByWork(Summary summary) {
  constexpr double kLeastPercent = 1;
  SummaryRow waiting{.label = std::string(kWaitingLabel),
                     .self_time = summary.Totals().waiting_time};
  const bool keeps_idle_rows = summary.grouping == Grouping::kThread;
  std::erase_if(summary.rows, [&](const SummaryRow& row) {
    return !keeps_idle_rows && row.waiting_time > 0 && WorkOf(row) == 0;
  });
  SummaryRow small{.label = "<small steps outside the compiler>"};
  for (const auto& [name, time] : summary.outside_compiler) {
    if (PercentOf(time, *summary.cpu_time) < kLeastPercent) {
      small.cpu_time = SaturatingAdd(small.cpu_time, time);
    } else {
      // A generated header's step has that header's name.
      const bool is_plain = summary.compiler == kClang && !name.ends_with(" and the rest");
      summary.rows.push_back(
          {.label = is_plain ? Cat("<the step that makes ", name, ">") : name, .cpu_time = time});
    }
  }
  SortByCpuTime(summary.rows);
  if (summary.remainder) summary.rows.push_back(*std::exchange(summary.remainder, std::nullopt));
  if (small.cpu_time > 0) summary.rows.push_back(std::move(small));
  for (SummaryRow& row : summary.rows) row.self_time = WorkOf(row);
  if (waiting.self_time > 0) summary.rows.push_back(std::move(waiting));
  return summary;
}

void Rename(Table& table, std::string_view key, std::string heading) {
  const auto column =
      std::ranges::find(table.columns, key, [](auto& each) { return each.spec.key; });
  if (column != table.columns.end()) column->spec.heading = std::move(heading);
}

Table RowsForPeople(Summary summary) {
  constexpr size_t kAlways = 3;
  const bool counts_callees =
      summary.grouping == Grouping::kGeneric && DialectOf(summary).items != nullptr;
  std::vector<std::string_view> keys = {"label", "self_time", "percent_total_time"};
  if (summary.cpu_time) {
    keys.back() = "percent_cpu_time";
    const bool is_scaled = !summary.is_cpu_time_estimated || !summary.outside_compiler.empty();
    if (is_scaled) keys[1] = "cpu_time";
    if (is_scaled) keys.emplace_back("self_time");
    summary = RankedByWork(std::move(summary));
  }
  for (SummaryRow& row : summary.rows) {
    if (!row.name.empty()) row.label = row.name;
  }
  if (HasPhases(summary.grouping)) {
    if (CountsEveryEvent(summary.grouping)) keys.insert(keys.end(), {"time", "invocation_count"});
    keys.insert(keys.end(), {"location", "instance_count"});
    if (counts_callees) keys.emplace_back("invocation_count");
    keys.emplace_back("phases");
  } else {
    keys.insert(keys.end(), {"time", "invocation_count", "number_of_cache_hits", "blocked_time",
                             "incremental_load_time", "incremental_hashing_time"});
  }
  Table table = PickColumns(ToTable(summary), keys, kAlways);
  if (!summary.unit.is_time()) table.columns[1].spec.heading += Cat(" (", summary.unit.name, ")");
  if (counts_callees) Rename(table, "invocation_count", "With callees");
  if (CountsEveryEvent(summary.grouping)) Rename(table, "invocation_count", "Times");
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
  if (summary.cpu_time) {
    facts.push_back({"CPU time", Cat(unit.Format(*summary.cpu_time),
                                     summary.is_cpu_time_estimated
                                         ? ", estimated as the time in which threads did not wait"
                                         : "")});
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

Table MacrosForPeople(const Summary& summary) {
  constexpr size_t kMost = 10;
  TableBuilder table({{"name", "All uses of"},
                      summary.unit.CostColumn("cost", summary.cpu_time ? "CPU" : "Self"),
                      {"share", "Share", Measure::kPercent}});
  for (const auto& [name, cost] :
       std::span(summary.macros).first(std::min(kMost, summary.macros.size())))
    table.AddRow({name, cost, PercentOf(cost, summary.cpu_time.value_or(summary.total_time))});
  return std::move(table).Finish();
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
  const bool by_cpu_time = filter.by_cpu_time && summary.cpu_time;
  if (by_cpu_time) SortByCpuTime(rows);
  auto kept_end = std::ranges::find_if(rows, [&](const SummaryRow& row) {
    return (by_cpu_time ? PercentOf(row.cpu_time, *summary.cpu_time)
                        : PercentOf(row.self_time, summary.total_time))
               .value_or(0) < filter.percent_above;
  });
  if (filter.top > 0 && std::cmp_greater(kept_end - rows.begin(), filter.top)) {
    kept_end = rows.begin() + static_cast<std::ptrdiff_t>(filter.top);
  }

  // A remainder that was saved no longer says how many rows it holds.
  SummaryRow rest{.label = summary.remainder ? "(others)" : RemainderLabel(rows.end() - kept_end)};
  if (summary.remainder) rest.Add(*summary.remainder);
  std::for_each(kept_end, rows.end(), [&](const SummaryRow& row) { rest.Add(row); });
  rest.phases.clear();
  if (kept_end != rows.end()) summary.remainder = std::move(rest);
  rows.erase(kept_end, rows.end());
  if (by_cpu_time) SortRows(rows);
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
    columns.push_back({"name", "Name"});
    columns.push_back({"location", "Where"});
    columns.push_back(summary.unit.CostColumn("estimated_time", "Estimated"));
  }
  columns.push_back(summary.unit.CostColumn("waiting_time", "Waiting"));
  columns.push_back({"cpu_time", "CPU", Measure::kNanoseconds});
  columns.push_back({"percent_cpu_time", "Share", Measure::kPercent});

  TableBuilder table(columns);
  const auto add = [&](const SummaryRow& row) {
    std::vector<Cell> cells = {row.label};
    for (const SummaryColumn& column : kSummaryColumns) cells.emplace_back(row.*column.figure);
    cells.emplace_back(PercentOf(row.self_time, summary.total_time));
    if (HasPhases(summary.grouping)) {
      cells.insert(cells.end(), {row.instance_count, DescribePhases(row), row.name, row.location,
                                 row.estimated_time});
    }
    cells.emplace_back(row.waiting_time);
    if (summary.cpu_time && row.label != kWaitingLabel)
      cells.insert(cells.end(), {row.cpu_time, PercentOf(row.cpu_time, *summary.cpu_time)});
    table.AddRow(cells);
  };
  std::ranges::for_each(summary.rows, add);
  if (summary.remainder) add(*summary.remainder);
  return std::move(table).Finish();
}

Document Describe(const Summary& summary) {
  Document document{{RowsForPeople(summary), Overview(summary)}};
  if (!summary.macros.empty())
    document.blocks.emplace(document.blocks.begin(), MacrosForPeople(summary));
  if (!summary.artifact_sizes.empty() && summary.grouping == Grouping::kLabel) {
    document.blocks.emplace_back(Artifacts(summary));
  }
  return document;
}

}  // namespace perfkit
