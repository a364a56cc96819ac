#include "analysis/history/sources.h"

#include <algorithm>

#include "absl/strings/str_split.h"
#include "analysis/compare/aggregate.h"
#include "analysis/costs/events.h"
#include "analysis/costs/folding.h"
#include "analysis/dialects/dialect.h"
#include "base/containers.h"
#include "base/status.h"
#include "model/build_terms.h"
#include "model/cache_warnings.h"
#include "model/compilers.h"
#include "model/recorded_build.h"
#include "perfkit/analysis/cost_summary.h"
#include "perfkit/analysis/summarize.h"

namespace perfkit::history {
namespace {

std::string CommandOf(const CostProfile& profile) {
  const std::vector<std::string> words =
      profile.run ? profile.run->command
                  : absl::StrSplit(profile.parts.front().command, ' ', absl::SkipEmpty());
  std::string command;
  for (const std::string& word : words)
    command += Cat(command.empty() ? "" : " ", costs::BaseName(word));
  return command;
}

// For a compiler that leaves no profile, each step stands in for one.
Summary SummaryOfSteps(const RecordedBuild& build) {
  Summary summary{.grouping = Grouping::kFile,
                  .total_time = build.cpu_time,
                  .wall_time = build.wall_time,
                  .event_count = 0,
                  .cpu_time = build.cpu_time,
                  .compiler = std::string(kClang)};
  for (const RecordedStep& step : build.steps) {
    if (step.is_fresh()) continue;
    summary.rows.push_back({.label = step.name,
                            .time = step.cpu_time,
                            .self_time = step.cpu_time,
                            .cpu_time = step.cpu_time});
    summary.crates.push_back({.crate = {step.name},
                              .label = step.name,
                              .total_time = step.cpu_time,
                              .self_time = step.cpu_time,
                              .package = step.package,
                              .cpu_time = step.cpu_time});
  }
  return summary;
}

absl::StatusOr<std::vector<Summary>> RunsOf(const ProfileSet& set, const ReadOptions& options) {
  if (set.size() > 0 || set.builds().empty())
    return SummarizeRuns(set, {.threads = options.threads, .monitor = options.monitor});
  std::vector<Summary> runs;
  for (const auto& build : set.builds()) {
    runs.push_back(SummaryOfSteps(*build));
    runs.back().diagnostics = set.diagnostics();
    Append(runs.back().diagnostics, CachedFilesWarning(*build));
  }
  return runs;
}

}  // namespace

absl::StatusOr<Sampled> SampleCosts(const CostProfile& profile) {
  if (profile.parts.empty() || costs::IsAllZero(profile.totals))
    return FailedPrecondition("every count of this run is zero");
  Sampled sampled{
      .track = {.harness = Harness::kValgrind, .toolchain = profile.parts.front().creator},
      .subject = CommandOf(profile),
      .diagnostics = profile.diagnostics};
  if (const std::optional<RunRecord>& run = profile.run) {
    sampled.track.machine = Cat(run->cpu, ", ", run->architecture);
    sampled.track.toolchain = Cat(run->valgrind, ", ", run->libc);
  }
  const CostSummary summary = SummarizeCosts(profile);
  for (const CostSummary::Region& region : summary.regions) {
    // What lies outside the marked regions is the harness's.
    const bool is_outside = region.name.empty() && summary.regions.size() > 1;
    for (size_t event = 0; event < summary.events.size(); ++event) {
      if (!costs::IsRepeatable(summary.events[event])) continue;
      sampled.figures.push_back({{.name = is_outside ? costs::RegionLabel("", false) : region.name,
                                  .measure = summary.events[event],
                                  .is_main = event == 0 && !is_outside,
                                  .is_exact = true,
                                  .region = region.name},
                                 static_cast<double>(region.totals[event])});
    }
  }
  StringSink detail;
  RETURN_IF_ERROR(WriteCostsJson(profile, detail));
  sampled.detail = detail.Take();
  return sampled;
}

absl::StatusOr<Sampled> SampleBuilds(const ProfileSet& set, const ReadOptions& options) {
  ASSIGN_OR_RETURN(std::vector<Summary> runs, RunsOf(set, options));
  Sampled sampled{.track = {Harness::kBuild}};
  if (!set.builds().empty()) {
    sampled.track.machine = set.builds().back()->machine;
    sampled.track.toolchain = set.builds().back()->toolchain;
  }
  // The profiles alone leave out the time in which no compiler ran.
  for (size_t i = 0; i < runs.size() && runs.size() == set.builds().size(); ++i)
    runs[i].wall_time = set.builds()[i]->wall_time;
  ASSIGN_OR_RETURN(Aggregate aggregate, AggregateFigures(runs));
  const auto add = [&](Metric metric, const Sample& sample) {
    sampled.figures.push_back({std::move(metric), static_cast<double>(sample.median)});
  };
  const std::string unit = aggregate.unit.name;
  if (aggregate.cpu_time) add({"", "cpu_time", unit, false, true}, *aggregate.cpu_time);
  if (aggregate.wall_time) add({"", "wall_time", unit}, *aggregate.wall_time);
  add({"", "total_time", unit, false, !aggregate.cpu_time}, aggregate.total_time);
  const bool has_check = std::ranges::count(runs.front().crates, kCheckMode, &CrateRun::mode) > 0;
  for (const auto& [label, size] : aggregate.artifact_sizes) {
    if (has_check && IsSizeOfCode(label)) continue;
    add({.measure = label, .unit = IsCountedInBytes(label) ? "bytes" : "", .is_exact = true}, size);
  }
  sampled.diagnostics = aggregate.diagnostics;
  aggregate.runs = std::move(runs);
  StringSink detail;
  RETURN_IF_ERROR(WriteAggregateJson(aggregate, detail));
  sampled.detail = detail.Take();
  return sampled;
}

}  // namespace perfkit::history
