#include "analysis/summary/summarize.h"

#include <algorithm>
#include <functional>
#include <map>
#include <utility>

#include "analysis/events/each_member.h"
#include "analysis/summary/by_item.h"
#include "analysis/summary/member_summary.h"
#include "analysis/summary/run_plan.h"
#include "analysis/summary/sum.h"
#include "base/containers.h"
#include "model/diagnostic_codes.h"
#include "parsers/saved/saved_runs.h"

namespace perfkit {
namespace {

// The number of the sum that a member's summary is added to.
using Route = std::function<size_t(size_t member, const Summary&)>;

enum class Aggregates : uint8_t { kRefuse, kTakeTheirRuns };

// In the order of their numbers, and then the runs of any saved aggregates. The first names the
// members that were skipped.
absl::StatusOr<std::vector<Summary>> AddUp(const ProfileSet& set,
                                           std::span<const Grouping> groupings, const Route& route,
                                           Aggregates aggregates, const SummarizeOptions& options) {
  std::map<size_t, SummarySum> sums;
  std::vector<Summary> whole_runs;
  const auto summarize = [&](size_t index, const Monitor& monitor) {
    return SummarizeMember(set, index, groupings, monitor);
  };
  const auto add = [&](size_t index, MemberSummaries member) {
    if (!member.whole_runs.empty() && aggregates == Aggregates::kRefuse) {
      return saved::NotOneSummary(set.NameOf(index));
    }
    Append(whole_runs, member.whole_runs);
    for (Summary& summary : member.grouped) {
      SummarySum& sum = sums[route(index, summary)];
      RETURN_IF_ERROR(sum.Add(std::move(summary), set.NameOf(index), member.unknown));
    }
    return absl::OkStatus();
  };
  const MemberWork<MemberSummaries> work{
      .threads = options.threads, .analyse = summarize, .collect = add};
  ASSIGN_OR_RETURN(const Diagnostics skipped, ForEachMember(set, work, options.monitor));

  std::vector<Summary> finished;
  finished.reserve(sums.size());
  for (auto& [number, sum] : sums) finished.push_back(std::move(sum).Finish());
  Append(finished, whole_runs);
  Diagnostics& first = finished.front().diagnostics;
  first.insert(first.begin(), skipped.begin(), skipped.end());
  return finished;
}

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

}  // namespace

absl::StatusOr<std::vector<Summary>> SummarizeByEach(const ProfileSet& profiles,
                                                     std::span<const Grouping> groupings,
                                                     const SummarizeOptions& options) {
  const auto by_grouping = [&](size_t /*member*/, const Summary& summary) {
    return std::ranges::find(groupings, summary.grouping) - groupings.begin();
  };
  ASSIGN_OR_RETURN(std::vector<Summary> sums,
                   AddUp(profiles, groupings, by_grouping, Aggregates::kRefuse, options));
  RETURN_IF_ERROR(CheckHaveItems(sums));
  return sums;
}

absl::StatusOr<Summary> Summarize(const ProfileSet& profiles, const SummarizeOptions& options) {
  ASSIGN_OR_RETURN(std::vector<Summary> sums, SummarizeByEach(profiles, {&options.by, 1}, options));
  return std::move(sums.front());
}

absl::StatusOr<std::vector<Summary>> SummarizeRuns(const ProfileSet& profiles,
                                                   const SummarizeOptions& options) {
  RunPlanner planner(profiles.size());
  const auto as_guessed = [&](size_t member, const Summary& summary) {
    return planner.See(member, profiles.NameOf(member), summary);
  };
  ASSIGN_OR_RETURN(std::vector<Summary> runs, AddUp(profiles, {&options.by, 1}, as_guessed,
                                                    Aggregates::kTakeTheirRuns, options));
  if (const RunPlan plan = planner.Plan(); plan != planner.guess()) {
    const auto as_planned = [&](size_t member, const Summary& /*summary*/) { return plan[member]; };
    ASSIGN_OR_RETURN(
        runs, AddUp(profiles, {&options.by, 1}, as_planned, Aggregates::kTakeTheirRuns, options));
  }
  RETURN_IF_ERROR(CheckHaveItems(runs));
  return runs;
}

}  // namespace perfkit
