#include "perfkit/analysis/summarize.h"

#include <algorithm>
#include <map>
#include <utility>

#include "analysis/by_item.h"
#include "analysis/crate_identity.h"
#include "analysis/each_member.h"
#include "analysis/member_summary.h"
#include "analysis/summary_sum.h"

namespace perfkit {
namespace {

// Which run each member of a set belongs to.
using RunPlan = std::vector<size_t>;

struct Occurrence {
  std::string key;  // See RepetitionKey.
  uint64_t start_time = 0;
  size_t member = 0;
};

absl::StatusOr<Occurrence> Identify(const ProfileSet& set, size_t index, const Monitor& monitor) {
  ASSIGN_OR_RETURN(const ProfileOrSummary member, OpenMember(set, index, monitor));
  const auto* saved = std::get_if<Summary>(&member);
  const auto& metadata = saved != nullptr ? saved->metadata : std::get<Profile>(member).metadata();
  const bool is_whole_build = saved != nullptr && saved->crates.size() > 1;
  return Occurrence{.key = is_whole_build ? "" : RepetitionKey(set.NameOf(index), metadata),
                    .start_time = metadata ? metadata->start_time : 0,
                    .member = index};
}

absl::StatusOr<RunPlan> PlanRuns(const ProfileSet& set, const SummarizeOptions& options) {
  RunPlan plan(set.size());
  if (set.size() < 2) return plan;

  std::map<std::string, std::vector<Occurrence>> crates;
  const MemberWork<Occurrence> work{
      .threads = options.threads,
      .analyse = [&](size_t index,
                     const Monitor& monitor) { return Identify(set, index, monitor); },
      .collect =
          [&](size_t /*index*/, const Occurrence& occurrence) {
            crates[occurrence.key].push_back(occurrence);
            return absl::OkStatus();
          }};
  RETURN_IF_ERROR(ForEachMember(set, work, options.monitor).status());

  const size_t count = crates.begin()->second.size();
  if (std::ranges::any_of(crates, [&](auto& crate) { return crate.second.size() != count; }))
    return plan;
  for (auto& [key, occurrences] : crates) {
    std::ranges::stable_sort(occurrences, {}, &Occurrence::start_time);
    for (size_t run = 0; run < count; ++run) plan[occurrences[run].member] = run;
  }
  return plan;
}

// Without any item names, a table of one unattributed row would only puzzle.
absl::Status CheckHasItems(const Summary& summary) {
  const auto lacking = std::ranges::count(summary.diagnostics, kNoArguments, &Diagnostic::code);
  if (lacking == 0 || std::cmp_less(lacking, summary.crates.size())) return absl::OkStatus();
  return FailedPrecondition(
      std::ranges::find(summary.diagnostics, kNoArguments, &Diagnostic::code)->message);
}

absl::StatusOr<std::vector<Summary>> Follow(const RunPlan& plan, const ProfileSet& set,
                                            const SummarizeOptions& options) {
  std::map<size_t, SummarySum> sums;
  const MemberWork<Summary> work{.threads = options.threads,
                                 .analyse =
                                     [&](size_t index, const Monitor& monitor) {
                                       return SummarizeMember(set, index, options.by, monitor);
                                     },
                                 .collect =
                                     [&](size_t index, Summary summary) {
                                       return sums[plan[index]].Add(std::move(summary),
                                                                    set.NameOf(index));
                                     }};
  ASSIGN_OR_RETURN(const Diagnostics skipped, ForEachMember(set, work, options.monitor));

  std::vector<Summary> runs;
  for (auto& [run, sum] : sums) {
    runs.push_back(std::move(sum).Finish());
    RETURN_IF_ERROR(CheckHasItems(runs.back()));
  }
  Diagnostics& first = runs.front().diagnostics;
  first.insert(first.begin(), skipped.begin(), skipped.end());
  return runs;
}

}  // namespace

absl::StatusOr<Summary> Summarize(const ProfileSet& profiles, const SummarizeOptions& options) {
  const RunPlan one_run(profiles.size());
  ASSIGN_OR_RETURN(std::vector<Summary> runs, Follow(one_run, profiles, options));
  return std::move(runs.front());
}

absl::StatusOr<std::vector<Summary>> SummarizeRuns(const ProfileSet& profiles,
                                                   const SummarizeOptions& options) {
  ASSIGN_OR_RETURN(const RunPlan plan, PlanRuns(profiles, options));
  return Follow(plan, profiles, options);
}

}  // namespace perfkit
