#include "analysis/summary/by_item.h"

#include <algorithm>
#include <map>
#include <tuple>
#include <utility>

#include "model/build_terms.h"
#include "model/summary_columns.h"

namespace perfkit {

ItemVisitor::ItemVisitor(const Profile& profile, events::Labels& labels, const Monitor& monitor)
    : dialect_(&DialectOf(profile)),
      metadata_(profile.metadata().value_or(Metadata())),
      labels_(&labels),
      own_crate_(rules_->own_crate(profile, labels, monitor)),
      arguments_(std::make_unique<ItemArguments>(profile.store(), *rules_, labels,
                                                 own_crate_.value_or(""))) {
  for (const std::string_view label : {kUnattributedLabel, kProfilerLabel, kWaitingLabel})
    RowOf(label);
  for (const char* label : {"<front end>", "<back end>"}) RowOf(label);
}

void ItemVisitor::LearnFactsUpTo(uint32_t label) {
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
}

ItemVisitor::State ItemVisitor::Enter(const Interval& interval, const State& parent) {
  const uint32_t label = interval.name.label();
  if (label >= facts_.size()) [[unlikely]]
    LearnFactsUpTo(label);
  const LabelFacts& facts = facts_[label];
  const uint32_t kind = labels_->Of(interval.kind_id).label();
  const bool is_pass = kind == pass_kind_;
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
    ReadArgument(interval, kind, parent, state);
  }
  if (state.row != parent.row || parent.phase == kNoPhase) {
    items_[state.row].time += interval.length();
    ++items_[state.row].entries;
  }
  return state;
}

void ItemVisitor::ReadArgument(const Interval& interval, uint32_t kind, const State& parent,
                               State& state) {
  const uint32_t label = interval.name.label();
  const bool is_pass = kind == pass_kind_;
  times_.has_arguments |= is_pass || kind == query_kind_;
  const auto [mention, detail] = arguments_->Of(interval.event_id, label, is_pass);
  const Mentioned mentioned = MentionedBy(mention, is_pass);
  const LabelFacts& facts = facts_[label];
  if (mentioned.row != kUnattributedRow) {
    state.row = mentioned.row;
    state.phase = is_pass ? pass_phase_ : label;
    state.instance = mentioned.instance;
    if (!is_pass) state.shared_by = SharedBy::kNobody;
    if (facts.is_about_module) modules_.insert(names_[mentioned.row]);
  }

  const bool is_from_cache = kinds_.Of(interval.kind_id) == EventKind::kIncrementalLoad;
  shared_.reused_cache |= is_from_cache;
  if (kind != query_kind_ && !is_from_cache) return;
  const bool has_detail = detail != ItemArguments::kNone;
  if (facts.role == Role::kCollects && mentioned.instance != Instances::kNone && has_detail) {
    state.visit = instances_.Visit(mentioned.instance, arguments_->use(detail), is_from_cache);
  } else if (facts.role == Role::kResolves && parent.visit != Instances::kNone && has_detail) {
    instances_.AddCall(parent.visit, arguments_->use(detail));
  } else if (facts.role == Role::kLists && mention != ItemArguments::kNone &&
             arguments_->mention(mention).is_whole) {
    defined_rows_.push_back(mentioned.row);
  } else if (facts.role == Role::kChecksTrait) {
    state.trait = detail;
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
  // Each phase that is met moves one place ahead, so the common ones are soon found first.
  std::vector<PhaseTime>& phases = items_[row].phases;
  auto same = std::ranges::find(phases, state.phase, &PhaseTime::phase);
  if (same == phases.end()) same = phases.insert(same, {state.phase});
  same->time += self;
  if (same != phases.begin()) std::iter_swap(same, same - 1);
}

ItemVisitor::Mentioned ItemVisitor::MentionedBy(uint32_t mention, bool is_pass) {
  if (mention == ItemArguments::kNone) return {};
  if (mention >= mentioned_.size()) mentioned_.resize(mention + 1);
  Mentioned& mentioned = mentioned_[mention];
  if (mentioned.row != kUnattributedRow) return mentioned;

  const ItemArguments::Mention& found = arguments_->mention(mention);
  mentioned.row = RowOf(arguments_->item(found.item));
  if (!found.is_instance) return mentioned;
  const auto [instance, is_new] =
      instances_.NumberOf(found.instance_hash, mentioned.row, found.is_whole);
  mentioned.instance = instance;
  Item& item = items_[mentioned.row];
  if (is_new && found.is_whole) ++(is_pass ? item.pass_instances : item.instances);
  return mentioned;
}

uint32_t ItemVisitor::RowOf(std::string_view item) {
  const uint32_t row = names_.Intern(item);
  if (row == items_.size()) items_.emplace_back();
  return row;
}

// An item has dozens of phases, of which few are shown. The others stay numbers, for its module.
SummaryRow ItemVisitor::TakeRow(uint32_t row) {
  Item& item = items_[row];
  SummaryRow taken{.label = names_[row],
                   .time = item.time,
                   .invocation_count = item.entries,
                   .instance_count = std::max(item.instances, item.pass_instances)};
  const auto rank = [&](const PhaseTime& each) {
    return std::tuple(each.phase != pass_phase_, ~each.time,
                      std::string_view(labels_->texts()[each.phase]));
  };
  const size_t count =
      row <= kBackEndRow ? item.phases.size() : std::min(item.phases.size(), kMostPhases + 1);
  const auto rest = item.phases.begin() + static_cast<ptrdiff_t>(count);
  std::ranges::partial_sort(item.phases, rest, {}, rank);
  for (const PhaseTime& each : item.phases) taken.self_time += each.time;
  for (const PhaseTime& each : std::span(item.phases).first(count))
    taken.phases.push_back({labels_->texts()[each.phase], each.time});
  item.phases.erase(item.phases.begin(), rest);
  return taken;
}

std::vector<SummaryRow> ItemVisitor::ModuleRows() {
  const std::vector<std::string_view> homes = rules_->modules_of(times_.items, modules_);
  std::map<std::string_view, std::vector<const SummaryRow*>> members;
  for (size_t index = 0; index < homes.size(); ++index) {
    const SummaryRow& item = times_.items[index];
    members[IsItemLabel(item.label) ? homes[index] : item.label].push_back(&item);
  }
  std::vector<SummaryRow> rows;
  for (const auto& [module, items] : members) {
    SummaryRow& row = rows.emplace_back(SummaryRow{.label = std::string(module)});
    std::vector<uint64_t> small_times(labels_->texts().size());
    for (const SummaryRow* item : items) {
      row.Add(*item);
      for (const auto& [phase, time] : items_[RowOf(item->label)].phases)
        small_times[phase] += time;
    }
    SummaryRow small;
    for (uint32_t phase = 0; phase < small_times.size(); ++phase) {
      if (small_times[phase] > 0)
        small.phases.push_back({labels_->texts()[phase], small_times[phase]});
    }
    row.Add(small);
  }
  return rows;
}

absl::StatusOr<ItemTimes> ItemVisitor::Finish(
    const std::set<std::string, std::less<>>& own_crates) {
  RETURN_IF_ERROR(own_crate_.status());
  RETURN_IF_ERROR(arguments_->status());
  std::ranges::reverse(defined_rows_);
  for (const uint32_t row : defined_rows_) {
    const auto trait = trait_of_row_.find(row);
    times_.definitions.push_back(
        {names_[row], trait == trait_of_row_.end() ? "" : arguments_->trait(trait->second)});
  }
  arguments_.reset();  // The rows need the memory.

  std::vector<SummaryRow> rows;
  rows.reserve(items_.size());
  std::vector<bool> is_own;
  for (uint32_t row = 0; row < items_.size(); ++row) {
    const Item& item = items_[row];
    rows.push_back(TakeRow(row));
    const std::string_view crate = rules_->crate_of(names_[row]);
    is_own.push_back(crate == *own_crate_ || own_crates.contains(crate));
    shared_.definition_times.push_back(
        crate == *own_crate_ && row > kBackEndRow ? item.definition_time : 0);
  }
  rows[kWaitingRow].time = rows[kWaitingRow].waiting_time = rows[kWaitingRow].self_time;
  shared_.front_end = std::exchange(rows[kFrontEndRow], {});
  shared_.back_end = std::exchange(rows[kBackEndRow], {});
  rules_->join_spellings(rows);
  shared_.charges = instances_.Finish(is_own);
  static_cast<ItemRows&>(times_) = ShareOut(shared_, *rules_, std::move(rows));
  times_.modules = ModuleRows();
  return std::move(times_);
}

}  // namespace perfkit
