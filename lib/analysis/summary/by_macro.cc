#include "analysis/summary/by_macro.h"

#include <utility>

#include "model/summary_columns.h"

namespace perfkit {

MacroVisitor::State MacroVisitor::Read(const Interval& interval) {
  const auto arguments = strings_.Arguments(interval.event_id);
  if (arguments.empty()) return {};
  if (interval.name.label() == load_) {
    times_.loaded_crates.emplace(arguments.front());
    return {};
  }
  const std::optional<MacroSite> site = rules_->macro_site(arguments);
  if (!site) return {};
  SummaryRow& row = sites_[site->Label()];
  MergeRow(row, {.time = interval.length(),
                 .invocation_count = 1,
                 .name = site->name,
                 .location = site->location});
  return {&row};
}

absl::StatusOr<MacroTimes> MacroVisitor::Finish() {
  RETURN_IF_ERROR(strings_.status());
  for (auto& [label, row] : sites_) {
    row.label = label;
    row.phases = {{"expansion", row.self_time}};
    times_.sites.push_back(std::move(row));
  }
  return std::move(times_);
}

}  // namespace perfkit
