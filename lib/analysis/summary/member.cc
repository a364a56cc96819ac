#include "analysis/summary/member.h"

#include <algorithm>
#include <optional>
#include <utility>

#include "analysis/summary/by_item.h"
#include "analysis/summary/by_label.h"
#include "analysis/summary/by_stack.h"
#include "analysis/summary/by_thread.h"
#include "model/summary_columns.h"
#include "parsers/formats.h"
#include "parsers/saved/saved_runs.h"

namespace perfkit {
namespace {

// A saved build keeps only each crate's times, while one crate's counts are the summary's own.
void RegroupByCrate(Summary& summary) {
  std::vector<SummaryRow> rows;
  for (const CrateRun& run : summary.crates) {
    SummaryRow row = summary.crates.size() == 1 ? summary.Totals() : SummaryRow();
    row.label = run.label;
    row.time = run.total_time;
    row.self_time = run.self_time;
    row.instance_count = 0;
    row.phases.clear();
    rows.push_back(std::move(row));
  }
  SortRows(rows);
  summary.rows = std::move(rows);
  summary.remainder.reset();
  summary.grouping = Grouping::kCrate;
}

// The visitors that give what is wanted of one profile.
class ProfileAnalyser {
 public:
  ProfileAnalyser(const Profile& profile, const Wanted& wanted, const Monitor& monitor)
      : profile_(&profile), wanted_(&wanted), monitor_(&monitor) {
    const auto& groupings = wanted.groupings;
    if (!groupings.empty()) by_label_.emplace(DialectOf(profile), labels_);
    if (std::ranges::count(groupings, Grouping::kThread) > 0)
      by_thread_.emplace(DialectOf(profile), labels_);
    if (std::ranges::any_of(groupings, HasPhases)) by_item_.emplace(profile, labels_, monitor);
    if (wanted.call_tree) by_stack_.emplace(profile, labels_);
  }

  absl::StatusOr<MemberAnalysis> Analyse() && {
    ASSIGN_OR_RETURN(const Timeline timeline, Walk());
    MemberAnalysis member{.unknown = timeline.unknown};
    if (by_stack_) {
      member.tree =
          MemberTree{.tree = std::move(*by_stack_).Finish(timeline),
                     .crate = CrateOf(*profile_),
                     .repetition_key = DialectOf(*profile_).crates->repetition_key(
                         profile_->name(), profile_->metadata(), profile_->event_count())};
    }
    if (!by_label_) return member;
    if (by_item_) items_ = by_item_->Finish();
    by_item_.reset();  // It holds much memory.
    ASSIGN_OR_RETURN(const Summary by_label, by_label_->Finish(*profile_, timeline));
    for (const Grouping by : wanted_->groupings) {
      member.summaries.push_back(Regrouped(by_label, by, timeline));
    }
    return member;
  }

 private:
  // The two commonest jobs each have a loop compiled for their one visitor.
  absl::StatusOr<Timeline> Walk() {
    const auto walk = [&](auto&& visitor) {
      return WalkNesting(profile_->store(), labels_, visitor, *monitor_);
    };
    if (!by_label_) return walk(*by_stack_);
    if (!by_thread_ && !by_item_ && !by_stack_) return walk(*by_label_);
    const auto if_any = [](auto& visitor) { return visitor ? &*visitor : nullptr; };
    return walk(
        SeveralVisitors(&*by_label_, if_any(by_thread_), if_any(by_item_), if_any(by_stack_)));
  }

  absl::StatusOr<std::vector<Summary>> Regrouped(const Summary& by_label, Grouping by,
                                                 const Timeline& timeline) {
    std::vector<Summary> one(1, by_label);
    Summary& summary = one.front();
    summary.grouping = by;
    if (by == Grouping::kCrate) RegroupByCrate(summary);
    if (by == Grouping::kThread) summary.rows = by_thread_->Rows(timeline);
    if (HasPhases(by)) {
      RETURN_IF_ERROR(items_.status());
      items_->Regroup(*profile_, summary);
    }
    SortRows(summary.rows);
    return one;
  }

  const Profile* profile_;
  const Wanted* wanted_;
  const Monitor* monitor_;
  events::Labels labels_{profile_->store()};
  std::optional<LabelVisitor> by_label_;
  std::optional<ThreadVisitor> by_thread_;
  std::optional<ItemVisitor> by_item_;
  std::optional<StackVisitor> by_stack_;
  absl::StatusOr<ItemTimes> items_;
};

absl::StatusOr<std::vector<Summary>> Regrouped(saved::Runs runs, const std::string& name,
                                               Grouping by) {
  for (Summary& run : runs.summaries) {
    // An aggregate that release 0.1.0 saved may be of any number of crates.
    if (!runs.is_aggregate || !run.crates.empty()) IdentifyCrates(DialectOf(run), name, run);
    if (by == run.grouping) continue;
    if (by != Grouping::kCrate || run.crates.empty()) {
      const std::string_view saved_by = NameOf(run.grouping);
      return InFile(
          name, FailedPrecondition("this summary was saved by ", saved_by,
                                   " and cannot be regrouped by ", NameOf(by), "; ",
                                   remedy::Use("by", saved_by), ", or the profiles themselves"));
    }
    RegroupByCrate(run);
  }
  return std::move(runs.summaries);
}

absl::StatusOr<MemberAnalysis> AnalyseSaved(const OpenedInput& input, const ReadOptions& options,
                                            const Wanted& wanted) {
  ASSIGN_OR_RETURN(const saved::Runs runs, saved::ReadRuns(input.source, options));
  const Summary& first = runs.summaries.front();
  const SummaryRow* unknown = first.Find(events::kUnknownText);
  MemberAnalysis member{
      .is_aggregate = runs.is_aggregate,
      .tree = input.read_events(input, options).status(),
      .unknown = {unknown != nullptr ? unknown->self_time : 0, first.Totals().self_time}};
  for (const Grouping by : wanted.groupings) {
    member.summaries.push_back(Regrouped(runs, input.source->name(), by));
  }
  RETURN_IF_ERROR(member.summaries.front().status());
  return member;
}

}  // namespace

absl::StatusOr<MemberAnalysis> AnalyseMember(const ProfileSet& set, size_t index,
                                             const Wanted& wanted, const Monitor& monitor) {
  if (const auto* profile = std::get_if<Profile>(&set.members()[index])) {
    return ProfileAnalyser(*profile, wanted, monitor).Analyse();
  }
  ASSIGN_OR_RETURN(const auto opened, OpenMember(set, index, monitor));
  const auto& [input, options] = opened;
  if (input.is_json() && !wanted.groupings.empty()) return AnalyseSaved(input, options, wanted);
  ASSIGN_OR_RETURN(const Profile profile, input.read_events(input, options));
  return ProfileAnalyser(profile, wanted, monitor).Analyse();
}

}  // namespace perfkit
