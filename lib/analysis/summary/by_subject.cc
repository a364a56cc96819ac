#include "analysis/summary/by_subject.h"

#include <algorithm>
#include <numeric>

#include "base/text/path_text.h"
#include "model/build_terms.h"
#include "model/percent.h"
#include "model/summary_columns.h"

namespace perfkit {
namespace {

bool IsInstance(Subject subject) {
  return subject == Subject::kClassInstance || subject == Subject::kFunctionInstance;
}

}  // namespace

SubjectVisitor::SubjectVisitor(const Profile& profile, events::Labels& labels,
                               const std::vector<Grouping>& groupings)
    : dialect_(&DialectOf(profile)),
      labels_(&labels),
      strings_(profile.store(), events::StringReader::kRandomCache) {
  State unused;
  for (const Grouping by : groupings) {
    if (!HasPhases(by) || !dialect_->Has(by)) continue;
    for (const std::string_view label : {kUnattributedLabel, kWaitingLabel})
      EnterRow(TableOf(by), label, unused);
  }
}

SubjectVisitor::Table SubjectVisitor::TableOf(Grouping by) {
  if (by == Grouping::kHeader) return kHeaders;
  if (by == Grouping::kTemplate) return kTemplates;
  return by == Grouping::kGeneric ? kGenerics : kItems;
}

const SubjectVisitor::LabelFacts& SubjectVisitor::FactsOf(uint32_t label) {
  while (facts_.size() <= label) {
    const std::string& text = labels_->texts()[static_cast<uint32_t>(facts_.size())];
    LabelFacts& facts = facts_.emplace_back(LabelFacts{rules_->facts_of(text)});
    facts.is_waiting = dialect_->IsWaiting(text);
    facts.is_wanted = facts.subject == Subject::kHeader
                          ? Wants(kHeaders)
                          : facts.subject != Subject::kNothing &&
                                (Wants(kItems) || Wants(kGenerics) ||
                                 (Wants(kTemplates) && IsInstance(facts.subject)));
  }
  return facts_[label];
}

SubjectVisitor::State SubjectVisitor::Enter(const Interval& interval, const State& parent) {
  const LabelFacts& facts = FactsOf(interval.name.label());
  State state{parent.rows, facts.phase.value_or(parent.phase), facts.is_waiting};
  if (facts.is_wanted && interval.name.has_arguments())
    ReadArguments(interval, facts.subject, state);
  return state;
}

void SubjectVisitor::Leave(const State& state, uint64_t self) {
  for (size_t table = 0; table < kTableCount; ++table) {
    std::vector<Sums>& sums = tables_[table].sums;
    if (!sums.empty())
      sums[state.is_waiting ? kWaitingRow : state.rows[table]].self_times[state.phase] += self;
  }
}

void SubjectVisitor::ReadArguments(const Interval& interval, Subject subject, State& state) {
  const auto arguments = strings_.Arguments(interval.event_id);
  if (arguments.empty()) return;
  const auto count_in = [&](Table table, std::string_view name) {
    Sums& sums = EnterRow(table, name, state);
    sums.time += interval.length();
    ++sums.count;
  };
  if (subject == Subject::kHeader) {
    count_in(kHeaders, NormalPath(arguments[0]));
    return;
  }
  if (Wants(kTemplates) && IsInstance(subject)) count_in(kTemplates, arguments[0]);
  if (Wants(kItems) || Wants(kGenerics)) {
    // Dozens of passes in a row work on the same function.
    if (arguments[0] != recent_argument_) recent_item_ = rules_->item_in(subject, arguments[0]);
    recent_argument_ = arguments[0];
    if (recent_item_) EnterItem(interval, subject, *recent_item_, state);
  }
  for (const Table table : {kTemplates, kItems}) {
    if (arguments.size() > 1 && IsInstance(subject) && state.rows[table] != kUnattributedRow)
      tables_[table].sums[state.rows[table]].location = NormalPath(arguments[1]);
  }
}

void SubjectVisitor::EnterItem(const Interval& interval, Subject subject, const NamedItem& item,
                               State& state) {
  const auto enter = [&](Table table, std::string_view name) -> Sums& {
    const uint32_t outer = state.rows[table];
    Sums& sums = EnterRow(table, name, state);
    if (state.rows[table] != outer) {
      sums.time += interval.length();
      ++sums.count;
    }
    return sums;
  };
  if (Wants(kItems)) enter(kItems, item.family).instances += IsInstance(subject) ? 1 : 0;
  if (!Wants(kGenerics)) return;
  uint32_t& row = state.rows[kGenerics];
  if (subject == Subject::kFunctionInstance && !item.instance.empty()) {
    if (row == kUnattributedRow || tables_[kGenerics].sums[row].is_shared)
      enter(kGenerics, item.instance);
    ++tables_[kGenerics].sums[row].instances;
    users_[item.family][row] += interval.length();
  } else if (subject == Subject::kFunction || subject == Subject::kSymbol) {
    row = kUnattributedRow;
    if (!item.instance.empty()) EnterRow(kGenerics, item.family, state).is_shared = true;
  }
}

SubjectVisitor::Sums& SubjectVisitor::EnterRow(Table table, std::string_view name, State& state) {
  Rowset& rows = tables_[table];
  const uint32_t row = state.rows[table] = rows.names.Intern(name);
  return row < rows.sums.size() ? rows.sums[row] : rows.sums.emplace_back();
}

// The back end spells template arguments in its own way, so only families can be matched. One that
// was too quick to instantiate to leave an event is shared by all.
void SubjectVisitor::ShareOutCode(std::vector<SummaryRow>& generics) const {
  const std::vector<Sums>& sums = tables_[kGenerics].sums;
  std::map<uint32_t, uint64_t> everyone;
  for (uint32_t row = 0; row < sums.size(); ++row) {
    if (sums[row].time > 0) everyone[row] = sums[row].time;
  }
  if (everyone.empty()) everyone[kUnattributedRow] = 1;
  for (uint32_t row = 0; row < sums.size(); ++row) {
    if (!sums[row].is_shared || row <= kWaitingRow) continue;
    const SummaryRow code = std::exchange(generics[row], {});
    const auto known = users_.find(code.label);
    std::vector<uint32_t> takers;
    std::vector<uint64_t> weights;
    for (const auto& [taker, weight] : known != users_.end() ? known->second : everyone) {
      takers.push_back(sums[taker].is_shared ? kUnattributedRow : taker);
      weights.push_back(weight + 1);
    }
    for (const Phase& phase : code.phases) {
      const std::vector<uint64_t> shares = Apportion(phase.self_time, weights);
      for (size_t at = 0; at < takers.size(); ++at) {
        const uint64_t share = shares[at];
        generics[takers[at]].Add({.time = share,
                                  .self_time = share,
                                  .phases = {{phase.name, share}},
                                  .estimated_time = share});
      }
    }
  }
}

absl::StatusOr<std::vector<SummaryRow>> SubjectVisitor::Rows(Grouping by) const {
  RETURN_IF_ERROR(strings_.status());
  const Rowset& table = tables_[TableOf(by)];
  std::vector<SummaryRow> rows;
  rows.reserve(table.sums.size());
  for (const Sums& sums : table.sums) {
    SummaryRow& row = rows.emplace_back(
        SummaryRow{.label = table.names[static_cast<uint32_t>(rows.size())],
                   .time = sums.time,
                   .self_time = std::reduce(sums.self_times.begin(), sums.self_times.end()),
                   .invocation_count = sums.count,
                   .instance_count = sums.instances,
                   .location = by == Grouping::kModule ? "" : sums.location});
    for (size_t phase = 0; phase < rules_->phases.size(); ++phase) {
      if (sums.self_times[phase] > 0)
        row.phases.push_back({std::string(rules_->phases[phase]), sums.self_times[phase]});
    }
    if (by == Grouping::kModule && IsItemLabel(row.label))
      row.label = std::string(rules_->module_of(row.label));
  }
  if (by == Grouping::kGeneric) ShareOutCode(rows);
  rows[kUnattributedRow].time = rows[kUnattributedRow].self_time;
  rows[kWaitingRow].time = rows[kWaitingRow].waiting_time = rows[kWaitingRow].self_time;
  std::erase_if(rows, [](auto& row) { return row.self_time == 0 && row.invocation_count == 0; });
  if (by == Grouping::kModule) return JoinedByLabel(std::move(rows));
  std::ranges::for_each(rows, KeepTopPhases);
  return rows;
}

}  // namespace perfkit
