#include "analysis/summary/by_item.h"

#include <algorithm>
#include <functional>
#include <map>

#include "model/build_terms.h"
#include "model/diagnostic_codes.h"
#include "model/summary_columns.h"

namespace perfkit {
namespace {

std::vector<SummaryRow> ModuleRows(const ItemRules& rules, const ItemTimes& times) {
  const std::vector<std::string_view> names = rules.modules_of(times.rows, times.modules);
  std::map<std::string_view, SummaryRow> modules;
  for (size_t i = 0; i < names.size(); ++i) {
    const SummaryRow& item = times.rows[i];
    modules[IsItemLabel(item.label) ? names[i] : item.label].Add(item);
  }
  std::vector<SummaryRow> rows;
  for (auto& [name, row] : modules) {
    row.label = name;
    rows.push_back(std::move(row));
  }
  return rows;
}

}  // namespace

void ItemTimes::Regroup(const Profile& profile, Summary& summary) const {
  const ItemRules& rules = *DialectOf(profile).items;
  summary.rows = summary.grouping == Grouping::kModule ? ModuleRows(rules, *this) : rows;
  for (SummaryRow& row : summary.rows) KeepTopPhases(row);
  if (has_arguments) return;
  summary.diagnostics.push_back(
      Diagnose("no_arguments", profile.name(), " holds no item names; ", rules.how_to_record));
}

ItemVisitor::ItemVisitor(const Profile& profile, events::Labels& labels, const Monitor& monitor)
    : rules_(DialectOf(profile).items),
      labels_(&labels),
      strings_(profile.store(), events::StringReader::kRandomCache),
      own_crate_(rules_->own_crate(profile, labels, monitor)) {
  RowOf(kUnattributedLabel);
  RowOf(kProfilerLabel);
}

ItemVisitor::State ItemVisitor::Enter(const Interval& interval, const State& parent) {
  const State state = Place(interval, parent);
  if (state.row != parent.row || parent.phase == kNoPhase) {
    items_[state.row].time += interval.length();
    ++items_[state.row].entries;
  }
  return state;
}

ItemVisitor::State ItemVisitor::Place(const Interval& interval, const State& parent) {
  const uint32_t label = interval.name.label();
  if (label == profiler_label_) return {.row = kProfilerRow, .phase = label};
  const bool is_pass = labels_->Of(interval.kind_id).label() == pass_kind_;
  const uint32_t phase = is_pass ? pass_phase_ : label;
  if (interval.name.has_arguments() && own_crate_.ok()) {
    times_.has_arguments = true;
    const auto arguments = strings_.Arguments(interval.event_id);
    const uint32_t row = arguments.empty() ? kUnattributedRow : RowMentioned(arguments[0], is_pass);
    if (row != kUnattributedRow) {
      if (!is_pass && IsAboutModule(label)) times_.modules.insert(names_[row]);
      return {.row = row, .phase = phase};
    }
  }
  return parent.row == kUnattributedRow ? State{.row = kUnattributedRow, .phase = phase} : parent;
}

uint32_t ItemVisitor::RowMentioned(std::string_view argument, bool is_pass) {
  // Dozens of passes or queries in a row work on the same function.
  Recent& recent = is_pass ? recent_pass_ : recent_event_;
  if (argument == recent.argument) return recent.row;
  const auto mention =
      is_pass ? rules_->mention_in_pass(argument) : rules_->mention_in_event(argument, *own_crate_);
  if (!mention) return kUnattributedRow;

  recent.argument = argument;
  recent.row = RowOf(mention->item);
  if (!mention->instance.empty() &&
      instances_.insert(std::hash<std::string_view>()(mention->instance)).second) {
    ++(is_pass ? items_[recent.row].pass_instances : items_[recent.row].instances);
  }
  return recent.row;
}

uint32_t ItemVisitor::RowOf(std::string_view item) {
  const uint32_t row = names_.Intern(item);
  if (row == items_.size()) items_.emplace_back();
  return row;
}

bool ItemVisitor::IsAboutModule(uint32_t label) {
  if (label >= is_about_module_.size()) is_about_module_.resize(labels_->texts().size());
  std::optional<bool>& known = is_about_module_[label];
  if (!known) known = rules_->is_about_module(labels_->texts()[label]);
  return *known;
}

absl::StatusOr<ItemTimes> ItemVisitor::Finish() {
  RETURN_IF_ERROR(own_crate_.status());
  RETURN_IF_ERROR(strings_.status());
  std::vector<SummaryRow>& rows = times_.rows;
  for (uint32_t row = 0; row < items_.size(); ++row) {
    const Item& item = items_[row];
    rows.push_back({.label = names_[row],
                    .time = item.time,
                    .invocation_count = item.entries,
                    .instance_count = std::max(item.instances, item.pass_instances)});
  }
  for (const auto& [key, self] : self_times_) {
    rows[key.first].self_time += self;
    rows[key.first].phases.push_back({.name = labels_->texts()[key.second], .self_time = self});
  }
  rules_->join_spellings(rows);
  std::erase_if(rows, [](const SummaryRow& row) { return row.phases.empty(); });
  return std::move(times_);
}

}  // namespace perfkit
