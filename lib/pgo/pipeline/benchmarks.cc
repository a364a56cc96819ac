#include "pgo/pipeline/benchmarks.h"

#include <algorithm>
#include <chrono>

#include "base/status.h"
#include "model/diagnostic_codes.h"
#include "pgo/pipeline/benchmark_record.h"
#include "pgo/pipeline/bolt.h"
#include "pgo/pipeline/measuring.h"
#include "pgo/pipeline/statistics.h"
#include "pgo/pipeline/training.h"

namespace perfkit::pgo {
namespace {

// One benchmark on one build.
struct Contender {
  std::string build;
  std::vector<Invocation> prepare;
  std::vector<Invocation> run;
  std::filesystem::path record_path;
  std::filesystem::path counts_folder;
  BenchmarkRecord record;
};

bool IsCounting(const Context& context) {
  return context.recipe.measure == BenchmarkMeasure::kInstructions;
}

void ListCommands(Session& session, const Contender& contender) {
  for (const Invocation& invocation : contender.prepare) session.List(invocation);
  for (const Invocation& invocation : contender.run) session.List(invocation);
}

absl::StatusOr<Contender> Enter(Context& context, const PlannedBuild& build, const Trial& trial) {
  Contender contender{
      .build = build.name(),
      .record_path = context.places.work / "benchmarks" / build.name() / Cat(trial.name, ".json"),
      .counts_folder = context.places.work / "counts" / build.name() / trial.name};
  const CommandSetup setup = trial.In(build.workloads());
  RETURN_IF_ERROR(build.CheckUsedBy(trial.workload->run, setup));
  ASSIGN_OR_RETURN(contender.prepare, PrepareCommands(context, trial.workload->prepare, setup));
  ASSIGN_OR_RETURN(contender.run, PrepareCommands(context, trial.workload->run, setup));
  ASSIGN_OR_RETURN(contender.record.subject, context.session.FingerprintOf([&] {
    ListCommands(context.session, contender);
    return EnsureFinished(context, build);
  }));
  if (IsCounting(context)) contender.record.subject += " counted";
  return contender;
}

absl::Status RunOnce(Context& context, Contender& contender) {
  Session& session = context.session;
  for (const Invocation& invocation : contender.prepare) {
    RETURN_IF_ERROR(session.Execute(invocation).status());
  }
  BenchmarkRun run;
  for (const Invocation& invocation : contender.run)
    RETURN_IF_ERROR(MeasureCommand(context, invocation, contender.counts_folder, run));
  contender.record.runs.push_back(run);
  session.log().Say(
      Cat(contender.build, " run ", contender.record.runs.size(), ": ", InWords(run)));
  return absl::OkStatus();
}

// Only a race that ends takes the mark away, so one that fails or is killed cannot pass for done.
absl::Status MarkUnfinished(const std::filesystem::path& record_path) {
  ASSIGN_OR_RETURN(const std::optional<BenchmarkRecord> earlier, LoadRecord(record_path));
  BenchmarkRecord record = earlier.value_or(BenchmarkRecord());
  record.is_unfinished = true;
  return SaveRecord(record, record_path);
}

absl::Status Race(Context& context, std::vector<Contender> contenders, uint32_t repeat) {
  for (const Contender& contender : contenders)
    RETURN_IF_ERROR(MarkUnfinished(contender.record_path));
  for (uint32_t round = 0; round < repeat; ++round) {
    for (Contender& contender : contenders) RETURN_IF_ERROR(RunOnce(context, contender));
    // Whichever goes second finds the caches warm.
    std::ranges::reverse(contenders);
  }
  const std::string sitting = Cat(std::chrono::system_clock::now().time_since_epoch().count());
  for (Contender& contender : contenders) {
    contender.record.sitting = sitting;
    RETURN_IF_ERROR(SaveRecord(contender.record, contender.record_path));
  }
  return absl::OkStatus();
}

absl::StatusOr<uint32_t> RepeatCount(const Context& context) {
  ASSIGN_OR_RETURN(const std::string text, context.scope.Text(context.recipe.repeat, "repeat"));
  const uint32_t repeat = ParseNumber<uint32_t>(Trimmed(text)).value_or(0);
  if (repeat > 0) return repeat;
  return RecipeError(context.recipe, "repeat", "'", text, "' is not a whole number from 1");
}

absl::Status RunBenchmark(Context& context, const std::vector<const PlannedBuild*>& builds,
                          const Trial& trial) {
  Session& session = context.session;
  ASSIGN_OR_RETURN(const uint32_t repeat, RepeatCount(context));
  std::vector<Contender> contenders;
  std::string names;
  std::string subjects;
  for (const PlannedBuild* build : builds) {
    ASSIGN_OR_RETURN(contenders.emplace_back(), Enter(context, *build, trial));
    for (const Invocation& command : contenders.back().run) {
      const absl::Status own =
          session.is_dry() ? absl::OkStatus()
                           : build->products().CheckLibrariesAreOwn(build->program(), command);
      if (!own.ok()) return RecipeError(context.recipe, trial.workload->run.front().key, own);
    }
    names += Cat(names.empty() ? "" : " and ", build->name());
    subjects += contenders.back().record.subject;
  }
  const auto measure = [&] {
    for (const Contender& contender : contenders) ListCommands(session, contender);
    return session.Do(Cat(IsCounting(context) ? "count the instructions of " : "time ",
                          Counted(repeat, "run"), builds.size() > 1 ? " of each, in turns" : "",
                          trial.workload->prepare.empty() ? "" : ", without the preparation"),
                      [&] { return Race(context, contenders, repeat); });
  };
  return session.Once(
      Cat("benchmark/", names, "/", trial.name), subjects, contenders[0].record_path,
      [&] { return session.Step(Cat("benchmark ", names, ": ", trial.name), measure); });
}

absl::StatusOr<BenchmarkRecord> CurrentRecord(Context& context, BuildKind kind,
                                              const Trial& trial) {
  if (kind == BuildKind::kBaseline && context.recipe.build.empty()) return BenchmarkRecord();
  ASSIGN_OR_RETURN(const PlannedBuild build, PlannedBuild::Plan(context, kind));
  ASSIGN_OR_RETURN(const Contender contender, Enter(context, build, trial));
  ASSIGN_OR_RETURN(std::optional<BenchmarkRecord> record, LoadRecord(contender.record_path));
  if (record && record->subject != contender.record.subject) {
    context.session.Warn(Diagnose("stale_benchmark", "left out the ", build.name(), " runs of ",
                                  trial.name,
                                  ", which were of another build or command; benchmark again"));
    record.reset();
  }
  if (record && record->is_unfinished) {
    context.session.Warn(
        Diagnose("stale_run", "the latest try of ", trial.name, " on the ", build.name(),
                 " build did not finish, so its runs are from before that; benchmark again"));
  }
  return record.value_or(BenchmarkRecord());
}

}  // namespace

absl::Status RunBenchmarks(Context& context, const std::vector<const PlannedBuild*>& builds) {
  if (context.recipe.benchmarks.empty()) {
    return RecipeError(context.recipe, "benchmark",
                       "this key is missing; it is the command to time");
  }
  ASSIGN_OR_RETURN(const std::vector<Trial> trials, ListTrials(context, context.recipe.benchmarks));
  for (const Trial& trial : trials) RETURN_IF_ERROR(RunBenchmark(context, builds, trial));
  return absl::OkStatus();
}

absl::StatusOr<std::vector<BenchmarkResult>> CollectBenchmarks(Context& context) {
  ASSIGN_OR_RETURN(const std::vector<Trial> trials, ListTrials(context, context.recipe.benchmarks));
  std::vector<BenchmarkResult> results;
  for (const Trial& trial : trials) {
    ASSIGN_OR_RETURN(BenchmarkRecord baseline, CurrentRecord(context, BuildKind::kBaseline, trial));
    ASSIGN_OR_RETURN(BenchmarkRecord optimized,
                     CurrentRecord(context, BuildKind::kOptimized, trial));
    CompareBuilds(results.emplace_back(BenchmarkResult{
        .name = trial.name,
        .baseline = std::move(baseline.runs),
        .optimized = std::move(optimized.runs),
        .interleaved = !baseline.sitting.empty() && baseline.sitting == optimized.sitting}));
  }
  return results;
}

}  // namespace perfkit::pgo
