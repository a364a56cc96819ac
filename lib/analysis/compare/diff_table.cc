#include <algorithm>
#include <utility>

#include "analysis/compare/gate_output.h"
#include "analysis/compare/ranking.h"
#include "analysis/dialects/dialect.h"
#include "analysis/summary/presenting.h"
#include "base/containers.h"
#include "base/table/builder.h"
#include "base/text/text.h"
#include "perfkit/analysis/diff.h"

namespace perfkit {
namespace {

// The columns of a Change, measured as `figure` is.
std::vector<ColumnSpec> ChangeColumns(std::string heading, const ColumnSpec& figure) {
  const auto like_figure = [&](const char* key, std::string title, bool is_change) {
    return ColumnSpec{key, std::move(title), figure.measure, is_change, figure.unit};
  };
  const std::string in_unit = figure.unit.empty() ? "" : Cat(" (", figure.unit, ")");
  return {{"label", std::move(heading)},
          like_figure("difference", figure.heading + in_unit, true),
          {"percent", "%", Measure::kPercent, true},
          {"note", "Note"},
          like_figure("base", "Base", false),
          like_figure("change", "Change", false)};
}

std::vector<Cell> ChangeCells(const Change& change) {
  std::string_view note =
      change.within_noise.value_or(false) && change.Difference() != 0 ? "noise" : "";
  if (!change.base) note = "new";
  if (!change.change) note = "vanished";
  return {change.name, change.Difference(), change.Percent(), note, change.base, change.change};
}

Table ChangeTable(std::string heading, const ColumnSpec& figure,
                  const std::vector<Change>& changes) {
  TableBuilder table(ChangeColumns(std::move(heading), figure));
  for (const Change& change : changes) table.AddRow(ChangeCells(change));
  return PickColumns(std::move(table).Finish(),
                     {"label", "difference", "percent", "note", "base", "change"}, 3);
}

// Those that came or went, and the few that moved most.
std::vector<Change> NotableCrates(const std::vector<Change>& crates) {
  constexpr size_t kMostPaired = 10;
  std::vector<Change> notable;
  Change rest{.base = 0, .change = 0};
  size_t paired = 0;
  for (const Change& crate : crates) {
    if (!crate.base || !crate.change || ++paired <= kMostPaired) {
      notable.push_back(crate);
    } else {
      rest = {.name = RemainderLabel(paired - kMostPaired),
              .base = SaturatingAdd(*rest.base, *crate.base),
              .change = SaturatingAdd(*rest.change, *crate.change)};
    }
  }
  if (paired > kMostPaired) notable.push_back(rest);
  return notable;
}

void AddArtifacts(Document& document, const std::vector<Change>& artifacts) {
  for (const bool in_bytes : {true, false}) {
    std::vector<Change> some = artifacts;
    std::erase_if(some,
                  [&](const Change& size) { return IsCountedInBytes(size.name) != in_bytes; });
    if (some.empty()) continue;
    const ColumnSpec figure{.heading = in_bytes ? "Size Δ" : "Count Δ",
                            .measure = in_bytes ? Measure::kBytes : Measure::kCount};
    document.blocks.emplace_back(ChangeTable("Artifact", figure, some));
  }
}

Table RowsOf(const SummaryDiff& diff, bool for_people) {
  const char* heading = for_people && diff.is_by_cpu_time ? "CPU Δ" : "Self Δ";
  std::vector<ColumnSpec> columns =
      ChangeColumns(HeadingOf(diff.grouping), diff.unit.CostColumn("", heading));
  std::vector<uint64_t SummaryRow::*> figures;
  for (const SummaryColumn& column : kSummaryColumns) {
    if (column.figure == &SummaryRow::self_time) continue;
    columns.push_back(SpecOf(column, diff.unit, /*is_change=*/true));
    figures.push_back(column.figure);
  }
  if (HasPhases(diff.grouping)) {
    columns.push_back({"instance_count", "Instances Δ", Measure::kCount, true});
    figures.push_back(&SummaryRow::instance_count);
  }

  TableBuilder table(columns);
  const auto add = [&](const RowChange& row) {
    std::vector<Cell> cells = ChangeCells(for_people ? RankingOf(row) : row.self_time);
    if (for_people && !row.change.name.empty()) cells.front() = row.change.name;
    for (const auto figure : figures)
      cells.emplace_back(SignedDifference(row.change.*figure, row.base.*figure));
    table.AddRow(cells);
  };
  std::ranges::for_each(diff.rows, add);
  if (diff.remainder) add(*diff.remainder);
  return std::move(table).Finish();
}

}  // namespace

Table ToTable(const SummaryDiff& diff) { return RowsOf(diff, /*for_people=*/false); }

Document Describe(const SummaryDiff& diff) {
  const std::string_view count = HasPhases(diff.grouping) && !CountsEveryEvent(diff.grouping)
                                     ? "instance_count"
                                     : "invocation_count";
  Document document{
      {PickColumns(RowsOf(diff, /*for_people=*/true),
                   {"label", "difference", "percent", "note", "base", "change", count}, 3)}};

  const ColumnSpec cost = diff.unit.CostColumn("", "Δ");
  if (!diff.crates.empty() && !IsByRun(diff.grouping)) {
    document.blocks.emplace_back(ChangeTable(Capitalized(DialectOf(diff.compiler).unit_name), cost,
                                             NotableCrates(diff.crates)));
  }
  if (diff.grouping == Grouping::kLabel) AddArtifacts(document, diff.artifact_sizes);

  std::vector<Change> totals = diff.sections;
  if (diff.wall_time) totals.push_back(*diff.wall_time);
  if (diff.cpu_time) totals.push_back(*diff.cpu_time);
  totals.push_back(diff.total_time);
  document.blocks.emplace_back(ChangeTable("Overall", cost, totals));
  if (diff.base_runs > 1 || diff.change_runs > 1) {
    document.blocks.emplace_back(
        Document::Paragraph{Cat("Medians of ", Counted(diff.base_runs, "base run"), " and ",
                                Counted(diff.change_runs, "changed run"),
                                ". \"noise\" marks a difference that their scatter can explain.")});
  }
  if (!diff.gates.empty()) {
    document.blocks.emplace_back(DescribeGates(diff.gates, GateVerdict::kPassed));
  }
  return document;
}

}  // namespace perfkit
