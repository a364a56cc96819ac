#include "analysis/summary/by_item.h"

#include <algorithm>
#include <utility>

namespace perfkit {

ItemVisitor::ItemVisitor(const Profile& profile, events::Labels& labels, const Monitor& monitor)
    : dialect_(&DialectOf(profile)),
      metadata_(profile.metadata().value_or(Metadata())),
      labels_(&labels),
      strings_(profile.store(), events::StringReader::kRandomCache),
      own_crate_(rules_->own_crate(profile, labels, monitor)) {
  for (const std::string_view label : {kUnattributedLabel, kProfilerLabel, kWaitingLabel})
    RowOf(label);
  for (const char* label : {"<front end>", "<back end>"}) RowOf(label);
}

const ItemVisitor::LabelFacts& ItemVisitor::FactsOf(uint32_t label) {
  const ItemRules::Labels& known = rules_->labels;
  while (facts_.size() <= label) {
    const std::string& text = labels_->texts()[static_cast<uint32_t>(facts_.size())];
    LabelFacts& facts = facts_.emplace_back();
    facts.is_waiting = dialect_->IsWaiting(text);
    facts.is_about_module = rules_->is_about_module(text);
    facts.shared_by = rules_->shared_by(text, metadata_);
    if (text == known.collects_callees) facts.role = Role::kCollects;
    if (text == known.resolves_call) facts.role = Role::kResolves;
    if (text == known.lists_definition) facts.role = Role::kLists;
    if (text == known.checks_trait) facts.role = Role::kChecksTrait;
    if (text == known.checks_impl) facts.role = Role::kChecksImpl;
    if (text == known.expands_macro) facts.role = Role::kExpands;
  }
  return facts_[label];
}

ItemVisitor::State ItemVisitor::Enter(const Interval& interval, const State& parent) {
  const uint32_t label = interval.name.label();
  const LabelFacts& facts = FactsOf(label);
  const bool is_pass = labels_->Of(interval.kind_id).label() == pass_kind_;
  State state{.row = parent.row,
              .phase = parent.phase,
              .instance = parent.instance,
              .is_waiting = facts.is_waiting || kinds_.Of(interval.kind_id) == EventKind::kBlocked,
              .shared_by = std::max({parent.shared_by, facts.shared_by,
                                     is_pass ? SharedBy::kInstances : SharedBy::kNobody})};
  if (facts.role == Role::kExpands) state.shared_by = SharedBy::kNobody;  // It is the macro's.
  if (state.row == kUnattributedRow || state.is_waiting)
    state.phase = is_pass ? pass_phase_ : label;
  if (label == profiler_label_) {
    state = {.row = kProfilerRow, .phase = label};
  } else if (interval.name.has_arguments() && own_crate_.ok()) {
    ReadArgument(interval, parent, state);
  }
  if (state.row != parent.row || parent.phase == kNoPhase) {
    items_[state.row].time += interval.length();
    ++items_[state.row].entries;
  }
  return state;
}

void ItemVisitor::ReadArgument(const Interval& interval, const State& parent, State& state) {
  const uint32_t label = interval.name.label();
  const uint32_t kind = labels_->Of(interval.kind_id).label();
  const bool is_pass = kind == pass_kind_;
  times_.has_arguments |= is_pass || kind == query_kind_;
  const auto arguments = strings_.Arguments(interval.event_id);
  if (arguments.empty()) return;
  const Mentioned mentioned = MentionedIn(arguments[0], is_pass);
  const LabelFacts& facts = FactsOf(label);
  if (mentioned.row != kUnattributedRow) {
    state.row = mentioned.row;
    state.phase = is_pass ? pass_phase_ : label;
    state.instance = mentioned.instance;
    if (!is_pass) state.shared_by = SharedBy::kNobody;
    if (facts.is_about_module) times_.modules.insert(names_[mentioned.row]);
  }

  const bool is_from_cache = kinds_.Of(interval.kind_id) == EventKind::kIncrementalLoad;
  shared_.reused_cache |= is_from_cache;
  if (kind != query_kind_ && !is_from_cache) return;
  if (facts.role == Role::kCollects && mentioned.instance != Instances::kNone) {
    if (const auto use = rules_->function_in(arguments[0]))
      state.visit = instances_.Visit(mentioned.instance, *use, is_from_cache);
  } else if (facts.role == Role::kResolves && parent.visit != Instances::kNone) {
    if (const auto use = rules_->function_in(arguments[0])) instances_.AddCall(parent.visit, *use);
  } else if (facts.role == Role::kLists && mentioned.is_whole) {
    defined_rows_.push_back(mentioned.row);
  } else if (facts.role == Role::kChecksTrait) {
    state.trait = traits_.Intern(arguments[0]);
  } else if (facts.role == Role::kChecksImpl && parent.trait != kNoPhase) {
    trait_of_row_[mentioned.row] = parent.trait;
  }
}

void ItemVisitor::Leave(const State& state, uint64_t self) {
  uint32_t row = state.row;
  if (state.visit != Instances::kNone) instances_.EndVisit(state.visit, self);
  if (state.is_waiting) {
    row = kWaitingRow;
  } else if (state.shared_by == SharedBy::kDefinitions && row == kUnattributedRow) {
    row = kFrontEndRow;
  } else if (state.shared_by >= SharedBy::kInstances) {
    if (row == kUnattributedRow) row = kBackEndRow;
    if (state.shared_by == SharedBy::kInstances) shared_.for_instances += self;
  } else if (state.instance != Instances::kNone) {
    instances_.AddTime(state.instance, self);
  } else {
    items_[row].definition_time += self;
  }
  self_times_[{row, state.phase}] += self;
}

ItemVisitor::Mentioned ItemVisitor::MentionedIn(std::string_view argument, bool is_pass) {
  // Dozens of passes or queries in a row work on the same function.
  Recent& recent = is_pass ? recent_pass_ : recent_event_;
  if (argument == recent.argument) return recent.mentioned;
  const auto mention =
      is_pass ? rules_->mention_in_pass(argument) : rules_->mention_in_event(argument, *own_crate_);
  if (!mention) return {};

  recent.argument = argument;
  Mentioned& mentioned =
      recent.mentioned = {RowOf(mention->item), Instances::kNone, mention->is_whole};
  if (mention->instance.empty()) return mentioned;
  const auto [instance, is_new] = instances_.NumberOf(*mention, mentioned.row);
  mentioned.instance = instance;
  Item& item = items_[mentioned.row];
  if (is_new && mention->is_whole) ++(is_pass ? item.pass_instances : item.instances);
  return mentioned;
}

uint32_t ItemVisitor::RowOf(std::string_view item) {
  const uint32_t row = names_.Intern(item);
  if (row == items_.size()) items_.emplace_back();
  return row;
}

absl::StatusOr<ItemTimes> ItemVisitor::Finish(
    const std::set<std::string, std::less<>>& own_crates) {
  RETURN_IF_ERROR(own_crate_.status());
  RETURN_IF_ERROR(strings_.status());
  std::vector<SummaryRow> rows;
  std::vector<bool> is_own;
  for (uint32_t row = 0; row < items_.size(); ++row) {
    const Item& item = items_[row];
    rows.push_back({.label = names_[row],
                    .time = item.time,
                    .invocation_count = item.entries,
                    .instance_count = std::max(item.instances, item.pass_instances)});
    const std::string_view crate = rules_->crate_of(names_[row]);
    is_own.push_back(crate == *own_crate_ || own_crates.contains(crate));
    shared_.definition_times.push_back(
        crate == *own_crate_ && row > kBackEndRow ? item.definition_time : 0);
  }
  for (const auto& [key, self] : self_times_) {
    rows[key.first].self_time += self;
    rows[key.first].phases.push_back({.name = labels_->texts()[key.second], .self_time = self});
  }
  rows[kWaitingRow].time = rows[kWaitingRow].waiting_time = rows[kWaitingRow].self_time;
  shared_.front_end = std::exchange(rows[kFrontEndRow], {});
  shared_.back_end = std::exchange(rows[kBackEndRow], {});
  rules_->join_spellings(rows);
  shared_.charges = instances_.Finish(is_own);
  static_cast<ItemRows&>(times_) = ShareOut(shared_, *rules_, std::move(rows));

  std::ranges::reverse(defined_rows_);
  for (const uint32_t row : defined_rows_) {
    const auto trait = trait_of_row_.find(row);
    times_.definitions.push_back(
        {names_[row], trait == trait_of_row_.end() ? "" : traits_[trait->second]});
  }
  return std::move(times_);
}

}  // namespace perfkit
