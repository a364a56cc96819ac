#include "analysis/summary/breakdown.h"

#include <algorithm>

#include "analysis/summary/blame.h"
#include "model/summary_columns.h"

namespace perfkit {
namespace {

uint32_t Capped(uint64_t count) {
  return static_cast<uint32_t>(std::min<uint64_t>(count, UINT32_MAX));
}

}  // namespace

uint64_t CostOf(const Summary& summary, const SummaryRow& row) {
  return summary.cpu_time ? row.cpu_time : WorkOf(row);
}

uint64_t CostWithChildren(const Summary& summary, const SummaryRow& row) {
  if (WorkOf(row) == 0) return row.time;
  const double scale = static_cast<double>(CostOf(summary, row)) / static_cast<double>(WorkOf(row));
  return static_cast<uint64_t>(std::min(static_cast<double>(row.time) * scale, 0x1p63));
}

void Breakdown::Add(const Summary& member) {
  if (member.crates.size() != 1) return;
  model_ = {.unit = member.unit, .grouping = member.grouping, .compiler = member.compiler};
  const CrateRun& run = member.crates.front();
  std::vector<Cell>& cells = cells_[{run.crate, run.start_time}];
  cells.reserve(cells.size() + member.rows.size());
  for (const SummaryRow& row : member.rows) {
    cells.push_back({.row = labels_.Intern(row.label),
                     .phase = phases_.Intern(row.phases.empty() ? "" : row.phases.front().name),
                     .invocation_count = Capped(row.invocation_count),
                     .instance_count = Capped(row.instance_count),
                     .cost = CostOf(member, row),
                     .with_children = CostWithChildren(member, row)});
    if (!row.name.empty() || !row.location.empty())
      names_and_locations_[cells.back().row] = {row.name, row.location};
  }
}

std::optional<Summary> Breakdown::Of(const CrateRun& run) const {
  const auto found = cells_.find({run.crate, run.start_time});
  if (found == cells_.end()) return std::nullopt;
  Summary summary = model_;
  summary.crates = {run};
  for (const Cell& cell : found->second) {
    SummaryRow& row =
        summary.rows.emplace_back(SummaryRow{.label = labels_[cell.row],
                                             .time = cell.with_children,
                                             .self_time = cell.cost,
                                             .invocation_count = cell.invocation_count,
                                             .instance_count = cell.instance_count,
                                             .cpu_time = cell.cost});
    if (!phases_[cell.phase].empty()) row.phases = {{phases_[cell.phase], cell.cost}};
    if (const auto named = names_and_locations_.find(cell.row); named != names_and_locations_.end())
      std::tie(row.name, row.location) = named->second;
  }
  ApplyNames(names_, Naming::kLast, summary);
  return summary;
}

}  // namespace perfkit
