#include "analysis/summary/blame.h"

#include <algorithm>
#include <map>
#include <utility>

#include "base/containers.h"
#include "model/build_terms.h"
#include "model/diagnostic_codes.h"
#include "model/summary_columns.h"

namespace perfkit {
namespace {

using Rows = std::vector<SummaryRow>;

// Adds the rows that make `rows` add up to the summary by label.
Rows WithTheRest(Rows rows, const Summary& by_label, const ItemRules& rules) {
  const SummaryRow totals = by_label.Totals();
  const SummaryRow* profiler = by_label.Find(rules.profiler_label);
  uint64_t rest = totals.self_time;
  for (const SummaryRow& row : rows) rest = SaturatingSubtract(rest, row.self_time);
  const auto add = [&](std::string_view label, uint64_t time) {
    time = std::min(time, rest);
    rest -= time;
    if (time == 0) return;
    rows.push_back({.label = std::string(label),
                    .time = time,
                    .self_time = time,
                    .waiting_time = label == kWaitingLabel ? time : 0});
  };
  add(kWaitingLabel, totals.waiting_time);
  add(kProfilerLabel, profiler != nullptr ? profiler->self_time : 0);
  add(kUnattributedLabel, rest);
  return rows;
}

std::vector<Section> MacroTotals(const Summary& summary) {
  std::map<std::string, uint64_t> costs;
  for (const SummaryRow& row : summary.rows) {
    if (row.name.empty()) continue;
    costs[row.name] =
        SaturatingAdd(costs[row.name], summary.cpu_time ? row.cpu_time : row.self_time);
  }
  std::vector<Section> totals;
  totals.reserve(costs.size());
  for (const auto& [name, cost] : costs) totals.push_back({name, cost});
  std::ranges::stable_sort(totals, std::greater(), &Section::value);
  return totals;
}

void MoveToMacro(const ItemName* name, SummaryRow& row) {
  row.invocation_count = 0;  // A macro's are its uses.
  if (name != nullptr && name->written_by) {
    row.label = name->written_by->Label();
    row.name = name->written_by->name;
    row.location = name->written_by->location;
  } else {
    row = {.label = std::string(kUnattributedLabel),
           .time = row.time,
           .self_time = row.self_time,
           .cpu_time = row.cpu_time};
  }
}

}  // namespace

void Blame(const Profile& profile, const ItemTimes& items, const MacroTimes& macros,
           Summary& summary) {
  const ItemRules& rules = *DialectOf(profile).items;
  Rows rows;
  if (summary.grouping == Grouping::kMacro) {
    rows = macros.sites;
    Append(rows, items.users);
    rows = WithTheRest(std::move(rows), summary, rules);
  } else if (summary.grouping == Grouping::kGeneric) {
    rows = WithTheRest(items.generics, summary, rules);
  } else {
    rows = summary.grouping == Grouping::kModule ? items.modules : items.items;
  }
  summary.rows = JoinedByLabel(std::move(rows));

  if (summary.grouping != Grouping::kMacro && !items.has_arguments) {
    summary.diagnostics.push_back(
        Diagnose("no_arguments", profile.name(), " holds no item names; ", rules.how_to_record));
  } else if (summary.grouping == Grouping::kMacro && macros.loaded_crates.empty() &&
             macros.sites.empty()) {
    summary.diagnostics.push_back(Diagnose(
        "no_arguments", profile.name(), " holds no names of macros; ", rules.how_to_record_macros));
  }
}

void ApplyNames(const ItemNames& names, Naming naming, Summary& summary) {
  const bool is_by_macro = summary.grouping == Grouping::kMacro;
  if (!HasPhases(summary.grouping) || (names.empty() && !is_by_macro)) return;
  const ItemRules& rules = *DialectOf(summary).items;
  bool has_changed = is_by_macro;
  for (SummaryRow& row : summary.rows) {
    if (!row.location.empty() || !IsItemLabel(row.label)) continue;
    const ItemName* name = rules.find_name(names, row.label);
    if (is_by_macro) {
      if (name != nullptr || naming == Naming::kLast) MoveToMacro(name, row);
    } else if (name != nullptr) {
      // The back end counts the same instances under its own spelling.
      if (row.label != name->item) row.instance_count = 0;
      row.label = name->item;
      row.name = name->name;
      row.location = name->location;
      has_changed = true;
    }
  }
  if (!has_changed) return;
  summary.rows = JoinedByLabel(std::move(summary.rows));
  SortRows(summary.rows);
  if (is_by_macro && naming == Naming::kLast && !summary.remainder)
    summary.macros = MacroTotals(summary);
}

}  // namespace perfkit
