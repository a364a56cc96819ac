#include "analysis/build/explain.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "analysis/build/headers.h"
#include "analysis/build/pricing.h"
#include "analysis/build/what_if.h"
#include "analysis/graph/critical_path.h"
#include "analysis/graph/replay.h"
#include "base/containers.h"
#include "model/cache_warnings.h"
#include "model/diagnostic_codes.h"
#include "model/percent.h"
#include "perfkit/base/quantity.h"

namespace perfkit {
namespace {

void AddSteps(const RecordedBuild& build, const CriticalPath& path, Explanation& explanation) {
  const auto is_shown = [&](size_t step) {
    return !build.steps[step].is_fresh() || path.slack[step];
  };
  std::vector<bool> is_needed(build.steps.size());
  for (size_t index = 0; index < build.steps.size(); ++index) {
    for (const RecordedStep::Need& need : build.steps[index].needs)
      is_needed[need.step] = is_needed[need.step] || is_shown(index);
  }
  for (size_t index = 0; index < build.steps.size(); ++index) {
    const RecordedStep& step = build.steps[index];
    if (!is_shown(index)) {
      if (is_needed[index] || build.is_cargos()) explanation.fresh.push_back(step.name);
      continue;
    }
    Explanation::Step& shown = explanation.steps.emplace_back(
        Explanation::Step{.name = step.name,
                          .kind = std::string(kStepKindNames.at(static_cast<size_t>(step.kind))),
                          .package = step.package,
                          .is_own = step.is_own,
                          .start = step.start,
                          .wall_time = step.wall_time,
                          .cpu_time = step.cpu_time,
                          .peak_memory_bytes = step.peak_memory_bytes,
                          .metadata_time = step.release,
                          .features = step.features,
                          .cause = std::string(kCauseNames.at(static_cast<size_t>(step.cause))),
                          .reason = step.reason});
    if (path.slack[index]) shown.slack = WholeNanoseconds(*path.slack[index]);
    for (const RecordedStep::Need& need : step.needs) {
      if (is_shown(need.step)) shown.needs.push_back(build.steps[need.step].name);
    }
  }
  std::ranges::stable_sort(explanation.steps, {}, &Explanation::Step::start);
  for (const auto& [step, time] : path.links)
    explanation.critical_path.push_back({build.steps[step].name, WholeNanoseconds(time)});
}

void CheckReplay(Explanation& explanation) {
  constexpr double kMostPercent = 15;
  const double error =
      PercentChange(explanation.wall_time, explanation.replayed_wall_time).value_or(0);
  if (std::abs(error) <= kMostPercent) return;
  explanation.diagnostics.push_back(Diagnose(
      "poor_replay", "a replay of this very build takes ",
      FormatDuration(explanation.replayed_wall_time), " and not ",
      FormatDuration(explanation.wall_time),
      ", so predicted times may be as far off; the machine may have been busy with other work"));
}

// A compiler computes all the time, so each that ran should have kept a core busy, if there was
// one.
void CheckHadItsCores(const RecordedBuild& build, Explanation& explanation) {
  constexpr double kLeastShare = 0.7;
  constexpr double kLeastTime = 2e9;
  std::vector<std::pair<uint64_t, int>> edges;
  for (const RecordedStep& step : build.steps) {
    if (step.kind != StepKind::kCompile || step.is_fresh() || !step.profile) continue;
    edges.insert(edges.end(), {{step.start, 1}, {SaturatingAdd(step.start, step.wall_time), -1}});
  }
  std::ranges::sort(edges);
  double due = 0;
  double running = 0;
  for (size_t i = 0; i + 1 < edges.size(); ++i) {
    running += edges[i].second;
    due += std::min(running, static_cast<double>(explanation.cores)) *
           static_cast<double>(edges[i + 1].first - edges[i].first);
  }
  const double share = static_cast<double>(build.cpu_time) / std::max(due, 1.0);
  if (explanation.is_cpu_time_estimated || due < kLeastTime || share >= kLeastShare) return;
  explanation.diagnostics.push_back(
      Diagnose("busy_machine", "the compilers got only ", Fixed(100 * share, 0),
               "% of the processor time that they were ready for, so the wall times and their "
               "savings are stretched; record again when the machine is idle"));
}

void CheckCaches(const RecordedBuild& build, Diagnostics& diagnostics) {
  std::vector<std::string> cold;
  for (const RecordedStep& step : build.steps) {
    if (step.had_cold_cache) cold.push_back(step.crate.Label());
  }
  Append(diagnostics, ColdCacheWarning(cold));
  Append(diagnostics, CachedFilesWarning(build));
}

void CheckIsMostOfBuild(const RecordedBuild& build, Diagnostics& diagnostics) {
  const auto timed = std::ranges::count_if(
      build.steps, [](auto& step) { return step.is_fresh() && step.wall_time > 0; });
  if (2 * timed <= std::ssize(build.steps)) return;
  diagnostics.push_back(Diagnose("partial_build", "the latest build ran ",
                                 std::ssize(build.steps) - timed, " of ",
                                 Counted(build.steps.size(), "step"),
                                 "; to explain them all as they last ran, ", remedy::Use("clean")));
}

// A script's time is sampled, but the build's includes it all the same.
bool IsCompilerUnmeasured(const RecordedStep& step) {
  return step.kind != StepKind::kBuildScript && step.kind != StepKind::kLink && !step.is_fresh() &&
         step.is_cpu_time_estimated;
}

}  // namespace

absl::StatusOr<Explained> ExplainCollected(EvidenceCollector& collector,
                                           const ExplainOptions& options) {
  ASSIGN_OR_RETURN(EvidenceCollector::Gathered gathered,
                   std::move(collector).Finish(options.monitor));
  BuildEvidence& evidence = gathered.evidence;
  const RecordedBuild& build = evidence.build;
  Explanation explanation{
      .run_id = build.run_id,
      .command = build.command,
      .wall_time = build.wall_time,
      .cpu_time = build.cpu_time,
      .is_cpu_time_estimated = std::ranges::any_of(build.steps, IsCompilerUnmeasured),
      .cores = std::min(build.jobs, build.processors),
      .has_items = evidence.has_items,
      .is_what_if = options.cores > 0 || !options.what_if.empty() || !options.without.empty() ||
                    !options.touch.empty() || options.clean,
      .diagnostics = std::move(gathered.diagnostics),
      .compiler = std::string(gathered.dialect->compiler)};
  explanation.replayed_wall_time = WholeNanoseconds(Replay(evidence.graph, explanation.cores));
  CheckReplay(explanation);
  CheckHadItsCores(build, explanation);
  CheckCaches(build, explanation.diagnostics);
  if (!options.clean && options.touch.empty()) CheckIsMostOfBuild(build, explanation.diagnostics);

  explanation.predicted_cores = options.cores > 0 ? options.cores : explanation.cores;
  explanation.headers =
      CostsOfEdits(build, WithFreshSteps(evidence.graph), explanation.predicted_cores);
  RETURN_IF_ERROR(ApplyWhatIfs(options, *gathered.dialect, evidence, explanation.diagnostics));
  explanation.predicted_wall_time =
      WholeNanoseconds(Replay(evidence.graph, explanation.predicted_cores));
  explanation.predicted_cpu_time = WholeNanoseconds(CpuTimeOf(evidence.graph));
  AddSteps(build, FindCriticalPath(evidence.graph), explanation);
  gathered.LeaveOutProfiler();
  ASSIGN_OR_RETURN(std::vector<Grounds> grounds,
                   AddSavings(evidence, *gathered.dialect, options.monitor, explanation));
  return Explained{std::move(explanation), std::move(evidence.build), std::move(grounds)};
}

absl::StatusOr<Explanation> Explain(const ProfileSet& profiles, const ExplainOptions& options) {
  EvidenceCollector collector(profiles, /*is_alone=*/true);
  if (profiles.size() > 0)
    RETURN_IF_ERROR(Collector::Read({&collector}, options.threads, options.monitor));
  ASSIGN_OR_RETURN(Explained explained, ExplainCollected(collector, options));
  return std::move(explained.explanation);
}

}  // namespace perfkit
