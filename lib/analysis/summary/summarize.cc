#include "perfkit/analysis/summarize.h"

#include <algorithm>
#include <iterator>
#include <utility>

#include "analysis/summary/blame.h"
#include "analysis/summary/collectors.h"
#include "base/containers.h"
#include "model/diagnostic_codes.h"
#include "parsers/saved/saved_runs.h"

namespace perfkit {
namespace {

using Runs = SummaryCollector::Runs;

// Without any item names, a table of one unattributed row would only puzzle. But the names
// may be in a profile that was skipped, and then that is what to tell.
absl::Status CheckHaveItems(const std::vector<Summary>& summaries) {
  if (FindDiagnostic(summaries.front().diagnostics, "skipped_file") != nullptr)
    return absl::OkStatus();
  for (const Summary& summary : summaries) {
    const auto lacking =
        std::ranges::count(summary.diagnostics, Code("no_arguments").name(), &Diagnostic::code);
    if (lacking == 0 || std::cmp_less(lacking, summary.crates.size())) continue;
    return FailedPrecondition(FindDiagnostic(summary.diagnostics, "no_arguments")->message);
  }
  return absl::OkStatus();
}

absl::Status CheckSelection(const Selection& selection, std::string_view unit,
                            const std::vector<Summary>& summaries) {
  for (const std::string& name : selection.crates) {
    const auto has_it = [&](const Summary& summary) {
      return std::ranges::any_of(summary.crates, [&](const CrateRun& run) {
        return DialectOf(summary).crates->is_called(run, name);
      });
    };
    if (std::ranges::any_of(summaries, has_it)) continue;
    return NotFound("no ", selection.own ? "own " : "", unit, " in these profiles is called '",
                    name, "'; ", remedy::Use("by", unit), " to list them");
  }
  if (!summaries.empty()) return absl::OkStatus();
  return NotFound("none of these profiles is of an own ", unit);
}

absl::StatusOr<std::vector<Summary>> Collect(const ProfileSet& profiles, Runs runs,
                                             const SummarizeOptions& options) {
  SummaryCollector collector(profiles, options.by, runs, {options.own, options.crates});
  RETURN_IF_ERROR(Collector::Read({&collector}, options.threads, options.monitor));
  return std::move(collector).Finish(options.threads, options.monitor);
}

}  // namespace

void SummaryCollector::AddTo(Wanted& wanted) {
  slot_ = wanted.groupings.size();
  wanted.groupings.push_back(by_);
  wanted.selection = selection_;
}

absl::Status SummaryCollector::Take(size_t index, MemberAnalysis& member) {
  names_.insert(member.names.begin(), member.names.end());
  unit_name_ = member.dialect->unit_name;
  if (member.is_left_out) return absl::OkStatus();
  absl::StatusOr<std::vector<Summary>>& summaries = member.summaries[slot_];
  if (!summaries.ok()) return skipped_.Skip(index, summaries.status());
  const std::string name = set_->NameOf(index);
  if (member.is_aggregate) {
    if (runs_ == Runs::kSummed) return saved::NotOneSummary(name);
    Append(saved_runs_, *summaries);
    return absl::OkStatus();
  }
  Summary& summary = summaries->front();
  if (breakdown_ != nullptr) breakdown_->Add(summary);
  size_t run = 0;
  if (runs_ == Runs::kApart) run = plan_ ? (*plan_)[index] : planner_.See(index, name, summary);
  return sums_[run].Add(std::move(summary), name, member.unknown);
}

absl::StatusOr<std::vector<Summary>> SummaryCollector::Finish(size_t threads,
                                                              const Monitor& monitor) && {
  RETURN_IF_ERROR(status_);
  ASSIGN_OR_RETURN(const Diagnostics skipped, std::move(skipped_).Finish());
  if (breakdown_ != nullptr) breakdown_->UseNames(names_);
  if (RunPlan plan = planner_.Plan(); plan != planner_.guess()) {
    sums_.clear();
    SummaryCollector again(*set_, by_, runs_, selection_);
    again.plan_ = std::move(plan);
    RETURN_IF_ERROR(Read({&again}, threads, monitor));
    return std::move(again).Finish(threads, monitor);
  }
  std::vector<Summary> finished;
  finished.reserve(sums_.size());
  for (auto& [run, sum] : sums_) {
    Summary& summary = finished.emplace_back(std::move(sum).Finish());
    ApplyNames(names_, Naming::kLast, summary);
    AddStepsOutsideCompiler(*set_, selection_, summary);
  }
  Append(finished, saved_runs_);
  RETURN_IF_ERROR(CheckSelection(selection_, unit_name_, finished));
  Diagnostics& first = finished.front().diagnostics;
  first.insert(first.begin(), skipped.begin(), skipped.end());
  RETURN_IF_ERROR(CheckHaveItems(finished));
  return finished;
}

absl::StatusOr<Summary> Summarize(const ProfileSet& profiles, const SummarizeOptions& options) {
  ASSIGN_OR_RETURN(std::vector<Summary> sum, Collect(profiles, Runs::kSummed, options));
  return std::move(sum.front());
}

absl::StatusOr<std::vector<Summary>> SummarizeRuns(const ProfileSet& profiles,
                                                   const SummarizeOptions& options) {
  if (!options.separate_runs || profiles.size() == 0)
    return Collect(profiles, Runs::kApart, options);
  const std::vector<ProfileSet> inputs = profiles.SplitByInput();
  return SummarizeSeparateRuns(inputs.size(), [&](size_t index) { return inputs[index]; }, options);
}

absl::StatusOr<std::vector<Summary>> SummarizeSeparateRuns(
    size_t count, const std::function<ProfileSet(size_t index)>& open,
    const SummarizeOptions& options) {
  std::vector<Summary> all;
  for (size_t index = 0; index < count; ++index) {
    ASSIGN_OR_RETURN(std::vector<Summary> runs, Collect(open(index), Runs::kApart, options));
    std::ranges::move(runs, std::back_inserter(all));
  }
  return all;
}

}  // namespace perfkit
