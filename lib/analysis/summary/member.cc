#include "analysis/summary/member.h"

#include <algorithm>
#include <optional>
#include <utility>

#include "analysis/summary/blame.h"
#include "analysis/summary/by_label.h"
#include "analysis/summary/by_stack.h"
#include "analysis/summary/by_subject.h"
#include "analysis/summary/by_thread.h"
#include "base/text/path_text.h"
#include "model/build_terms.h"
#include "model/summary_columns.h"
#include "parsers/formats.h"
#include "parsers/saved/saved_runs.h"

namespace perfkit {
namespace {

// A saved build keeps only each crate's times, while one crate's counts are the summary's own.
void RegroupByRun(Grouping by, Summary& summary) {
  std::vector<SummaryRow> rows;
  for (const CrateRun& run : summary.crates) {
    SummaryRow row = summary.crates.size() == 1 ? summary.Totals() : SummaryRow();
    row.label = run.label;
    row.time = run.total_time;
    row.self_time = run.self_time;
    row.instance_count = row.estimated_time = 0;
    row.cpu_time = run.cpu_time;
    row.phases.clear();
    rows.push_back(std::move(row));
  }
  SortRows(rows);
  summary.rows = std::move(rows);
  summary.remainder.reset();
  summary.grouping = by;
}

std::set<std::string, std::less<>> OwnCrates(const std::optional<StepPlace>& place) {
  std::set<std::string, std::less<>> names;
  if (!place) return names;
  for (const RecordedStep& step : place->build->steps) {
    if (step.is_own) names.insert(step.crate.name);
  }
  return names;
}

// What the build knows of a run, beyond its command line.
void AddRecorded(const std::optional<StepPlace>& place, CrateRun& run) {
  if (!place) return;
  run.is_own = place->step().is_own;
  run.run_id = place->build->run_id;
  if (place->build->is_cargos()) return;
  run.crate = place->step().crate;
  run.label = run.crate.Label();
}

// Then a header has one name in every checkout, and from every folder that a compiler runs in.
void NameFromRoot(const std::optional<StepPlace>& place, std::vector<SummaryRow>& headers) {
  if (!place || place->build->run_id.empty()) return;
  for (SummaryRow& row : headers) {
    if (!IsItemLabel(row.label)) continue;
    const std::string path = PathFrom(place->step().directory, row.label);
    row.label = RelativeIfInside(place->build->root, path);
  }
  headers = JoinedByLabel(std::move(headers));
}

absl::Status CheckGrouping(const Dialect& dialect, Grouping by) {
  if (dialect.Has(by)) return absl::OkStatus();
  const char* nearest = "item";
  if (by == Grouping::kFile) nearest = "crate";
  if (by == Grouping::kTemplate) nearest = "generic";
  return InvalidArgument(dialect.compiler, "'s profiles cannot be grouped by ", NameOf(by), "; ",
                         remedy::Use("by", nearest));
}

// The visitors that give what is wanted of one profile.
class ProfileAnalyser {
 public:
  ProfileAnalyser(const Profile& profile, const std::optional<StepPlace>& place, bool is_own,
                  const Wanted& wanted, const Monitor& monitor)
      : profile_(&profile),
        place_(place),
        wanted_(&wanted),
        monitor_(&monitor),
        blamed_count_(is_own ? SIZE_MAX : wanted.own_only_from) {
    const auto& groupings = wanted.groupings;
    const auto wants = [&](Grouping by) { return std::ranges::count(groupings, by) > 0; };
    if (!groupings.empty()) by_label_.emplace(DialectOf(profile), labels_);
    if (wants(Grouping::kThread)) by_thread_.emplace(DialectOf(profile), labels_);
    if (std::ranges::any_of(std::span(groupings).first(std::min(groupings.size(), blamed_count_)),
                            HasPhases)) {
      if (DialectOf(profile).subjects != nullptr) {
        by_subject_.emplace(profile, labels_, groupings);
      } else {
        by_item_.emplace(profile, labels_, monitor);
        if (wants(Grouping::kMacro)) by_macro_.emplace(profile, labels_);
      }
    }
    if (wanted.call_tree) by_stack_.emplace(profile, labels_);
  }

  absl::StatusOr<MemberAnalysis> Analyse() && {
    ASSIGN_OR_RETURN(Timeline timeline, Walk());
    ExcuseUnknownLabels(*profile_, labels_, timeline);
    MemberAnalysis member{
        .dialect = &DialectOf(*profile_), .unknown = timeline.unknown, .place = place_};
    if (by_stack_) {
      RETURN_IF_ERROR(by_stack_->status());
      member.tree =
          MemberTree{.tree = std::move(*by_stack_).Finish(timeline),
                     .crate = place_ && !place_->build->is_cargos() ? place_->step().crate
                                                                    : CrateOf(*profile_),
                     .repetition_key = DialectOf(*profile_).crates->repetition_key(
                         profile_->name(), profile_->metadata(), profile_->event_count())};
    }
    if (!by_label_) return member;
    if (by_item_) items_ = by_item_->Finish(OwnCrates(place_));
    by_item_.reset();  // It holds much memory.
    if (by_macro_) macros_ = by_macro_->Finish();
    if (macros_.ok()) member.loaded_crates = macros_->loaded_crates;
    if (items_ && items_->ok() && place_) {
      member.names =
          DialectOf(*profile_).items->name_items((*items_)->definitions, place_->step().outline);
    }
    ASSIGN_OR_RETURN(Summary by_label, by_label_->Finish(*profile_, timeline));
    AddRecorded(place_, by_label.crates.front());
    for (const Grouping by : wanted_->groupings) {
      if (member.summaries.size() == blamed_count_) items_.reset();
      member.summaries.push_back(Regrouped(by_label, by, timeline, member.names));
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
    if (!by_thread_ && !by_item_ && !by_subject_ && !by_stack_) return walk(*by_label_);
    const auto if_any = [](auto& visitor) { return visitor ? &*visitor : nullptr; };
    if (by_subject_)
      return walk(
          SeveralVisitors(&*by_label_, if_any(by_thread_), &*by_subject_, if_any(by_stack_)));
    return walk(SeveralVisitors(&*by_label_, if_any(by_thread_), if_any(by_item_),
                                if_any(by_macro_), if_any(by_stack_)));
  }

  absl::StatusOr<std::vector<Summary>> Regrouped(const Summary& by_label, Grouping by,
                                                 const Timeline& timeline, const ItemNames& names) {
    RETURN_IF_ERROR(CheckGrouping(DialectOf(by_label), by));
    std::vector<Summary> one(1, by_label);
    Summary& summary = one.front();
    summary.grouping = by;
    if (IsByRun(by)) RegroupByRun(by, summary);
    if (by == Grouping::kThread) summary.rows = by_thread_->Rows(timeline);
    if (HasPhases(by) && !items_) summary.rows.clear();
    if (HasPhases(by) && by_subject_) {
      ASSIGN_OR_RETURN(summary.rows, by_subject_->Rows(by));
      if (by == Grouping::kHeader) NameFromRoot(place_, summary.rows);
    }
    if (HasPhases(by) && items_) {
      RETURN_IF_ERROR(items_->status());
      RETURN_IF_ERROR(macros_.status());
      Blame(*profile_, **items_, *macros_, summary);
      ApplyNames(names, Naming::kFirst, summary);
    }
    SortRows(summary.rows);
    CountCpuTime(place_, summary);
    return one;
  }

  const Profile* profile_;
  std::optional<StepPlace> place_;
  const Wanted* wanted_;
  const Monitor* monitor_;
  size_t blamed_count_;  // Of the first groupings.
  events::Labels labels_{profile_->store()};
  std::optional<LabelVisitor> by_label_;
  std::optional<ThreadVisitor> by_thread_;
  std::optional<ItemVisitor> by_item_;
  std::optional<StackVisitor> by_stack_;
  std::optional<MacroVisitor> by_macro_;
  std::optional<SubjectVisitor> by_subject_;
  std::optional<absl::StatusOr<ItemTimes>> items_;
  absl::StatusOr<MacroTimes> macros_ = MacroTimes();
};

absl::StatusOr<MemberAnalysis> AnalyseProfile(const ProfileSet& set, const Profile& profile,
                                              const Wanted& wanted, const Monitor& monitor) {
  const std::optional<StepPlace> place = FindStep(set, profile);
  if (!wanted.groupings.empty())
    RETURN_IF_ERROR(CheckGrouping(DialectOf(profile), wanted.groupings.front()));
  Summary identity{.metadata = profile.metadata()};
  IdentifyCrates(DialectOf(profile), profile.name(), identity);
  CrateRun& run = identity.crates.front();
  AddRecorded(place, run);

  const bool is_left_out = !wanted.selection.Takes(*DialectOf(profile).crates, run);
  // Its generics may be compiled in a crate that is selected.
  const bool has_names = place && !place->step().outline.empty() && wanted.selection.narrows() &&
                         std::ranges::any_of(wanted.groupings, HasPhases);
  if (is_left_out && !has_names)
    return MemberAnalysis{.dialect = &DialectOf(profile), .is_left_out = true};
  ASSIGN_OR_RETURN(MemberAnalysis member,
                   ProfileAnalyser(profile, place, run.is_own, wanted, monitor).Analyse());
  member.is_left_out = is_left_out;
  return member;
}

// Release 0.1.0 and measureme saved none, but the labels of one whole profile tell it.
void EstimateCpuTime(Summary& run) {
  if (run.cpu_time || run.grouping != Grouping::kLabel || run.remainder || run.crates.size() > 1)
    return;
  MarkWaiting(DialectOf(run), run);
  CountCpuTime(std::nullopt, run);
}

absl::StatusOr<std::vector<Summary>> Regrouped(saved::Runs runs, const std::string& name,
                                               Grouping by) {
  for (Summary& run : runs.summaries) {
    // An aggregate that release 0.1.0 saved may be of any number of crates.
    if (!runs.is_aggregate || !run.crates.empty()) IdentifyCrates(DialectOf(run), name, run);
    EstimateCpuTime(run);
    if (by == run.grouping) continue;
    RETURN_IF_ERROR(CheckGrouping(DialectOf(run), by));
    if (!IsByRun(by) || run.crates.empty()) {
      const std::string_view saved_by = NameOf(run.grouping);
      return InFile(
          name, FailedPrecondition("this summary was saved by ", saved_by,
                                   " and cannot be regrouped by ", NameOf(by), "; ",
                                   remedy::Use("by", saved_by), ", or the profiles themselves"));
    }
    RegroupByRun(by, run);
  }
  return std::move(runs.summaries);
}

absl::StatusOr<MemberAnalysis> AnalyseSaved(const OpenedInput& input, const ReadOptions& options,
                                            const Wanted& wanted) {
  ASSIGN_OR_RETURN(const saved::Runs runs, saved::ReadRuns(input.source, options));
  const Summary& first = runs.summaries.front();
  const bool is_sound = !first.crates.empty() &&
                        std::ranges::all_of(first.crates, DialectOf(first).crates->reached_its_end);
  const SummaryRow* unknown = is_sound ? nullptr : first.Find(events::kUnknownText);
  MemberAnalysis member{
      .dialect = &DialectOf(first),
      .is_aggregate = runs.is_aggregate,
      .tree = input.read_events(input, options).status(),
      .unknown = {unknown != nullptr ? unknown->self_time : 0, first.Totals().self_time}};
  for (const Grouping by : wanted.groupings) {
    member.summaries.push_back(Regrouped(runs, input.source->name(), by));
  }
  RETURN_IF_ERROR(member.summaries.front().status());
  const std::vector<CrateRun>& crates = member.summaries.front()->front().crates;
  const auto taken = std::ranges::count_if(crates, [&](const CrateRun& run) {
    return wanted.selection.Takes(*DialectOf(first).crates, run);
  });
  member.is_left_out = taken == 0 && !crates.empty();
  if (taken > 0 && std::cmp_less(taken, crates.size())) {
    return InFile(input.source->name(),
                  InvalidArgument("a summary that was saved for several crates cannot be narrowed "
                                  "to some of them; use the profiles themselves"));
  }
  return member;
}

}  // namespace

absl::StatusOr<MemberAnalysis> AnalyseMember(const ProfileSet& set, size_t index,
                                             const Wanted& wanted, const Monitor& monitor) {
  if (const auto* profile = std::get_if<Profile>(&set.members()[index])) {
    return AnalyseProfile(set, *profile, wanted, monitor);
  }
  ASSIGN_OR_RETURN(const auto opened, OpenMember(set, index, monitor));
  const auto& [input, options] = opened;
  if (input.is_json() && !wanted.groupings.empty()) return AnalyseSaved(input, options, wanted);
  ASSIGN_OR_RETURN(const Profile profile, input.read_events(input, options));
  return AnalyseProfile(set, profile, wanted, monitor);
}

}  // namespace perfkit
