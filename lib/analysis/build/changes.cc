#include "analysis/build/changes.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "analysis/build/causes.h"
#include "analysis/compare/ranking.h"
#include "analysis/compare/statistics.h"
#include "base/containers.h"
#include "base/status.h"
#include "model/build_terms.h"
#include "model/diagnostic_codes.h"
#include "model/recorded_build.h"

namespace perfkit {
namespace {

using Builds = std::span<const std::shared_ptr<const RecordedBuild>>;

constexpr size_t kMostListed = 30;

BuildChanges::Total TotalOf(Change change) {
  // Two runs of one build often differ by this much.
  constexpr double kUsualNoisePercent = 5;
  using Trend = BuildChanges::Trend;
  const bool is_same =
      change.Difference() == 0 ||
      change.within_noise.value_or(std::abs(change.Percent().value_or(100)) < kUsualNoisePercent);
  const Trend direction = change.Difference() > 0 ? Trend::kUp : Trend::kDown;
  return {std::move(change), is_same ? Trend::kSame : direction};
}

// Those that are the side's runs, or else the latest.
Builds BuildsOf(const ComparedSide& side) {
  const Builds all = side.set->builds();
  const bool are_runs =
      !side.groups.empty() && side.groups.at(Grouping::kLabel).runs.size() == all.size();
  return are_runs || all.empty() ? all : all.last(1);
}

Change Between(std::string name, Builds base, Builds change, uint64_t RecordedBuild::* figure) {
  const auto values = [&](Builds builds) {
    std::vector<uint64_t> each;
    each.reserve(builds.size());
    for (const auto& build : builds) each.push_back((*build).*figure);
    return each;
  };
  Change result{std::move(name), statistics::Median(values(base)),
                statistics::Median(values(change))};
  const statistics::Shift shift = statistics::EstimateShift(values(base), values(change));
  result.margin = shift.margin;
  if (shift.margin) result.within_noise = shift.IsWithinNoise();
  return result;
}

// With `takes_all`, also those that left a profile.
std::vector<BuildChanges::Part> StepChanges(const RecordedBuild& base, const RecordedBuild& change,
                                            bool takes_all) {
  std::map<std::string, Change> by_name;
  for (const auto& [build, side] : {std::pair(&base, &Change::base), {&change, &Change::change}}) {
    for (size_t index = 0; index < build->steps.size(); ++index) {
      const RecordedStep& step = build->steps[index];
      if (!step.is_fresh() && (takes_all || (!step.profile && !build->ContinuesRun(index))))
        by_name[step.name].*side = step.cpu_time;
    }
  }
  std::vector<BuildChanges::Part> parts;
  parts.reserve(by_name.size());
  for (auto& [name, step] : by_name) {
    step.name = name;
    parts.push_back({step, step.change ? name : ""});
  }
  return parts;
}

absl::Status CompareSteps(Builds base, Builds change, BuildChanges& changes) {
  if (base.empty() || change.empty())
    return FailedPrecondition("a build without profiles compares only with another recorded build");
  changes.cost = TotalOf(Between("CPU time", base, change, &RecordedBuild::cpu_time));
  changes.parts = StepChanges(*base.back(), *change.back(), /*takes_all=*/true);
  const auto unpaired = std::ranges::count_if(
      changes.parts, [](auto& part) { return !part.change.base || !part.change.change; });
  if (2 * unpaired > std::ssize(changes.parts)) {
    changes.diagnostics.push_back(Diagnose("missing_crates",
                                           "most steps ran in only one of the two builds; record "
                                           "both from the same state"));
  }
  return absl::OkStatus();
}

std::vector<BuildChanges::Row> RowsOf(const SummaryDiff& diff) {
  std::vector<BuildChanges::Row> rows;
  for (const RowChange& row : diff.rows) {
    const bool only_waits = row.base.waiting_time + row.change.waiting_time ==
                            row.base.self_time + row.change.self_time;
    if (rows.size() < kMostListed && !only_waits && IsItemLabel(row.base.label) &&
        RankingOf(row).Difference() != 0) {
      rows.push_back({RankingOf(row)});
    }
  }
  return rows;
}

absl::Status CompareProfiles(const ComparedSide& base, const ComparedSide& change,
                             BuildChanges& changes) {
  for (const auto& [by, group] : change.groups) {
    if (!base.groups.contains(by)) continue;
    ASSIGN_OR_RETURN(SummaryDiff diff,
                     DiffRuns(base.groups.at(by).runs, group.runs, {.by_cpu_time = true}));
    changes.rows[by] = RowsOf(diff);
    if (by != Grouping::kLabel) continue;
    changes.cost = TotalOf(diff.is_by_cpu_time ? *diff.cpu_time : diff.total_time);
    if (diff.wall_time) changes.wall_time = TotalOf(*diff.wall_time);
    changes.base_runs = diff.base_runs;
    changes.change_runs = diff.change_runs;
    changes.artifact_sizes = std::move(diff.artifact_sizes);
    changes.diagnostics = std::move(diff.diagnostics);
    if (diff.is_by_cpu_time && !BuildsOf(base).empty() && !BuildsOf(change).empty()) {
      changes.parts =
          StepChanges(*BuildsOf(base).back(), *BuildsOf(change).back(), /*takes_all=*/false);
    }
    for (Change& crate : diff.crates) changes.parts.push_back({std::move(crate)});
  }
  return absl::OkStatus();
}

}  // namespace

absl::StatusOr<BuildChanges> ChangesBetween(const ComparedSide& base, const ComparedSide& change) {
  BuildChanges changes;
  const Builds before = BuildsOf(base);
  const Builds after = BuildsOf(change);
  const bool has_profiles = !base.groups.empty() && !change.groups.empty();
  if (has_profiles) {
    RETURN_IF_ERROR(CompareProfiles(base, change, changes));
  } else {
    RETURN_IF_ERROR(CompareSteps(before, after, changes));
    Append(changes.diagnostics, base.set->diagnostics());
    Append(changes.diagnostics, change.set->diagnostics());
  }
  // The profiles alone leave out the time in which no compiler ran.
  if (!before.empty() && !after.empty())
    changes.wall_time = TotalOf(Between("Wall time", before, after, &RecordedBuild::wall_time));
  changes.are_comparable = std::ranges::all_of(changes.diagnostics, [](const Diagnostic& each) {
    return DoubtOf(each) < Doubt::kNotComparable;
  });
  std::erase_if(changes.artifact_sizes, [](const Change& size) { return size.Difference() == 0; });
  KeepLargest(changes.parts, kMostListed, &BuildChanges::Part::change);
  if (has_profiles) AddCauses(base, change, changes);
  return changes;
}

}  // namespace perfkit
