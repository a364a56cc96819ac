#include "analysis/build/inferred_build.h"

#include <algorithm>
#include <map>

#include "analysis/dialects/dialect.h"
#include "base/saturating.h"
#include "base/status.h"
#include "model/build_terms.h"
#include "model/compilers.h"
#include "model/distinct_names.h"

namespace perfkit {
namespace {

struct Run {
  const CrateRun* crate = nullptr;
  size_t summary = 0;
};

RecordedStep StepOf(const CrateRun& run, const Summary& summary, uint64_t build_start) {
  constexpr uint64_t kLongest = UINT64_MAX / RecordedBuild::kMostSteps;
  const std::string source =
      summary.metadata ? DialectOf(summary).crates->main_source(*summary.metadata) : "";
  return {.crate = run.crate,
          .package = run.package.empty() ? run.crate.name : run.package,
          .is_own = run.is_own,
          .location = source.empty() ? "" : Cat(source, ":1"),
          .cause = Cause::kOther,
          .start = std::min(run.start_time - build_start, UINT64_MAX - kLongest),
          .wall_time = std::min(run.wall_time, kLongest),
          // One thread's time is the most that a saved result without CPU times vouches for.
          .cpu_time = std::min(run.cpu_time > 0 ? run.cpu_time : run.wall_time, kLongest),
          .is_cpu_time_estimated = true};
}

// A step that started before one that it needs had ended was released early, by then at the latest.
void AddNeed(RecordedBuild& build, size_t needed, RecordedStep& step) {
  RecordedStep& earlier = build.steps[needed];
  const bool is_early = step.start < earlier.end();
  step.needs.push_back({needed, is_early});
  if (is_early)
    earlier.release = std::min(earlier.release.value_or(UINT64_MAX), step.start - earlier.start);
}

}  // namespace

absl::StatusOr<RecordedBuild> InferredBuild(const std::vector<const Summary*>& summaries,
                                            std::vector<std::optional<size_t>>& steps) {
  std::vector<Run> runs;
  for (size_t index = 0; index < summaries.size(); ++index) {
    for (const CrateRun& run : summaries[index]->crates) {
      if (run.wall_time > 0) runs.push_back({&run, index});
    }
  }
  if (runs.empty()) return FailedPrecondition("these results do not say when any compiler ran");
  if (runs.size() > RecordedBuild::kMostSteps)
    return FailedPrecondition("a build may have at most ",
                              Counted(RecordedBuild::kMostSteps, "step"));
  std::ranges::stable_sort(runs, {}, [](const Run& run) { return run.crate->start_time; });

  steps.assign(summaries.size(), std::nullopt);
  RecordedBuild build{.tool = summaries.front()->compiler == kRustc ? "cargo" : "",
                      .start_time = runs.front().crate->start_time};
  std::map<std::string, size_t> libraries;  // The latest of each name, as is the next.
  std::map<std::string, size_t> scripts;
  DistinctNames names;
  for (const auto& [run, summary] : runs) {
    RecordedStep step = StepOf(*run, *summaries[summary], build.start_time);
    step.name = names.Take(run->crate.Label());
    for (const std::string& name : run->dependencies) {
      if (libraries.contains(name)) AddNeed(build, libraries[name], step);
    }
    if (scripts.contains(step.package)) AddNeed(build, scripts[step.package], step);
    if (run->crate.role == kBuildScriptRole) scripts[step.package] = build.steps.size();
    if (IsLibrary(run->crate)) libraries[run->crate.name] = build.steps.size();
    if (summaries[summary]->crates.size() == 1) steps[summary] = build.steps.size();

    build.wall_time = std::max(build.wall_time, step.end());
    build.cpu_time += step.cpu_time;
    build.steps.push_back(std::move(step));
  }
  // A lone compiler may have kept several cores busy.
  const uint64_t busy = (build.cpu_time / build.wall_time) +
                        (build.cpu_time % build.wall_time > build.wall_time / 10 ? 1 : 0);
  build.jobs = build.processors = std::max(MostAtOnce(build.steps), busy);
  return build;
}

}  // namespace perfkit
