// The order of the stages, and starting afresh or resuming.

#include "perfkit/pgo/pipeline.h"

#include <algorithm>

#include "base/containers.h"
#include "base/io/files.h"
#include "base/status.h"
#include "base/text/fingerprint.h"
#include "model/diagnostic_codes.h"
#include "perfkit/storage/open_store.h"
#include "pgo/pipeline/benchmarks.h"
#include "pgo/pipeline/bolt.h"
#include "pgo/pipeline/given_profile.h"
#include "pgo/pipeline/preflight.h"
#include "pgo/pipeline/publishing.h"
#include "pgo/pipeline/speedup_gate.h"
#include "pgo/pipeline/training.h"
#include "pgo/pipeline/transfers.h"
#include "pgo/recipe/validate.h"

namespace perfkit {
namespace pgo {
namespace {

// Set while a call is under way, to "train" if it trains.
constexpr const char* kUnfinished = "unfinished";
// Set while some profiles may be older than others.
constexpr const char* kTraining = "training";

// A fingerprint of the version of the compiler that training used.
constexpr const char* kCompiler = "compiler";

// Empty when it cannot be asked, as before the recipe has built it.
std::string CompilerFingerprint(const Context& context) {
  if (context.places.compiler.empty()) return {};
  const std::string version =
      context.compiler.Finder().Ask({context.places.compiler, "--version"}).value_or("");
  return version.empty() ? "" : Fingerprint(version);
}

const std::vector<RecipeWorkload>& FirstWorkloadsOf(const Recipe& recipe) {
  return recipe.pgo && recipe.use_profile.empty() ? recipe.components.front().train
                                                  : recipe.bolt.front().train;
}

absl::Status TryFinalProgram(Context& context, const PlannedBuild& optimized) {
  const Recipe& recipe = context.recipe;
  // With a published profile, a workload for training is not expected to run here.
  const bool skips_training = !recipe.use_profile.empty() && recipe.bolt.empty();
  if (recipe.check.empty() && skips_training) return absl::OkStatus();
  return context.session.Step("check the optimized build", [&]() -> absl::Status {
    if (!recipe.check.empty()) return RunCommands(context, recipe.check, optimized.workloads());
    ASSIGN_OR_RETURN(const std::vector<Trial> trials,
                     ListTrials(context, FirstWorkloadsOf(recipe)));
    CommandSetup setup = trials.front().In(optimized.workloads());
    if (recipe.pgo) {
      setup.scope.Set("component", context.places.components.front().recipe->name);
      setup.scope.Set("raw", context.places.components.front().raw);
    }
    RETURN_IF_ERROR(optimized.CheckUsedBy(trials.front().workload->run, setup));
    RETURN_IF_ERROR(RunCommands(context, trials.front().workload->prepare, setup));
    return RunCommands(context, trials.front().workload->run, setup);
  });
}

// Where builds replace one another the baseline goes first, so that the optimized one stays.
absl::Status BuildAndBenchmark(Context& context, const PlannedBuild& optimized) {
  const PipelineStages& stages = context.options.stages;
  ASSIGN_OR_RETURN(const PlannedBuild baseline, PlannedBuild::Plan(context, BuildKind::kBaseline));
  std::vector<const PlannedBuild*> to_time;
  if (stages.benchmark_baseline && BuildsCoexist(context.recipe)) {
    RETURN_IF_ERROR(baseline.Ensure());
    to_time.push_back(&baseline);
  } else if (stages.benchmark_baseline) {
    const auto build_and_time = [&] {
      RETURN_IF_ERROR(baseline.Ensure());
      return RunBenchmarks(context, {&baseline});
    };
    RETURN_IF_ERROR(context.session.Once("benchmark/baseline", "", {}, build_and_time));
  }
  if (NeedsOptimized(stages)) {
    // A baseline that a later call built might be of other sources, and would mislead the gate.
    const Recipe& recipe = context.recipe;
    if (recipe.publish && recipe.publish->min_speedup && BuildsCoexist(recipe))
      RETURN_IF_ERROR(baseline.Ensure());
    RETURN_IF_ERROR(EnsureFinished(context, optimized));
    RETURN_IF_ERROR(TryFinalProgram(context, optimized));
    context.session.result().program = optimized.program();
    context.session.result().libraries = optimized.products().OwnLibraries(optimized.program());
  }
  if (stages.benchmark_optimized) to_time.push_back(&optimized);
  return to_time.empty() ? absl::OkStatus() : RunBenchmarks(context, to_time);
}

bool HasNoRuns(const BenchmarkResult& result) {
  return result.baseline.empty() && result.optimized.empty();
}

absl::Status GetProfiles(Context& context) {
  const PipelineStages& stages = context.options.stages;
  Session& session = context.session;
  if (!context.recipe.use_profile.empty())
    return stages.train || NeedsOptimized(stages) ? TakeGivenProfiles(context) : absl::OkStatus();
  if (!stages.train) return absl::OkStatus();
  RETURN_IF_ERROR(session.journal().Set(kTraining, "started"));
  RETURN_IF_ERROR(TrainComponents(context));
  if (!session.is_dry())
    RETURN_IF_ERROR(session.journal().Set(kCompiler, CompilerFingerprint(context)));
  return session.Forget(kTraining);
}

absl::Status Publish(Context& context, const PlannedBuild& optimized,
                     const std::vector<BenchmarkResult>& results) {
  const PipelineStages& stages = context.options.stages;
  Session& session = context.session;
  ASSIGN_OR_RETURN(const bool may_publish, MayPublish(context, results));
  if (!may_publish) return absl::OkStatus();
  if (stages.publish_profiles) RETURN_IF_ERROR(PublishProfiles(context, optimized));
  if (!stages.publish_benchmarks) return absl::OkStatus();
  RETURN_IF_ERROR(PublishBenchmarks(context, results));
  if (session.is_dry()) return absl::OkStatus();
  const auto untimed = static_cast<size_t>(std::ranges::count_if(results, HasNoRuns));
  if (!stages.publish_profiles && untimed == results.size())
    return FailedPrecondition(
        "there are no benchmark results of these builds to publish; run the benchmark stage first");
  if (untimed > 0) {
    session.Warn(Diagnose(
        "no_benchmarks", "published no benchmark files for ", Counted(untimed, "benchmark"),
        ": there are no results for these builds and variables; run the benchmark stage to its "
        "end, with the same ",
        remedy::Named("variables")));
  }
  return absl::OkStatus();
}

absl::Status RunStages(Context& context) {
  const PipelineStages& stages = context.options.stages;
  PipelineResult& result = context.session.result();
  RETURN_IF_ERROR(GetProfiles(context));
  if (VerdictOf(result.gates) == GateVerdict::kTripped) return absl::OkStatus();
  ASSIGN_OR_RETURN(const PlannedBuild optimized,
                   PlannedBuild::Plan(context, BuildKind::kOptimized));
  RETURN_IF_ERROR(BuildAndBenchmark(context, optimized));

  const bool publishes = stages.publish_profiles || stages.publish_benchmarks;
  if (stages.benchmark_baseline || stages.benchmark_optimized || stages.publish_benchmarks ||
      (publishes && context.recipe.publish->min_speedup)) {
    ASSIGN_OR_RETURN(result.benchmarks, CollectBenchmarks(context));
  }
  WarnOfSlowerBuilds(context, result.benchmarks);
  if (publishes) RETURN_IF_ERROR(Publish(context, optimized, result.benchmarks));
  std::erase_if(result.benchmarks, HasNoRuns);
  return absl::OkStatus();
}

absl::Status Begin(Context& context) {
  const PipelineOptions& options = context.options;
  Journal& journal = context.session.journal();
  ASSIGN_OR_RETURN(journal, Journal::Open(context.places.work));
  const bool was_training = !journal.Get(kTraining).empty();
  const std::string unfinished = was_training ? "train" : journal.Get(kUnfinished);
  if (was_training && !options.stages.train && NeedsOptimized(options.stages)) {
    return FailedPrecondition("training did not finish; run the generate stage again to resume it");
  }
  const std::string compiler = CompilerFingerprint(context);
  const bool has_other_compiler =
      !compiler.empty() && !journal.Get(kCompiler).empty() && journal.Get(kCompiler) != compiler;
  if (has_other_compiler && !options.stages.train) {
    return FailedPrecondition(
        "the compiler has changed since training; run the generate stage again");
  }
  if (!options.restart && !has_other_compiler && !unfinished.empty() &&
      (!options.stages.train || unfinished == "train")) {
    const Prose note("resuming an unfinished run; if the sources have changed since, ",
                     remedy::Use("restart"));
    context.session.log().Say(note.In(AsFlag).text);
    return absl::OkStatus();
  }
  if (options.stages.train) {
    RETURN_IF_ERROR(journal.Forget(""));
    RETURN_IF_ERROR(RemoveAll(context.places.work / "benchmarks" / "baseline"));
    RETURN_IF_ERROR(RemoveAll(context.places.work / "benchmarks" / "optimized"));
  }
  RETURN_IF_ERROR(journal.Forget("benchmark"));
  if (options.restart) {
    RETURN_IF_ERROR(journal.Forget("build"));
    RETURN_IF_ERROR(journal.Forget("functions"));
  }
  return journal.Set(kUnfinished, options.stages.train ? "train" : "other");
}

absl::Status FetchInputs(Context& context, const std::map<std::string, InputToFetch>& inputs) {
  for (const auto& [name, input] : inputs) RETURN_IF_ERROR(FetchInput(context, name, input));
  return absl::OkStatus();
}

std::vector<PipelineResult::Variable> ListVariables(const Context& context) {
  std::vector<std::string> names = {"name", "here", "work", "compiler", "version"};
  for (const auto& [name, value] : context.recipe.variables) {
    if (name != "version") names.push_back(name);
  }
  std::vector<PipelineResult::Variable> variables;
  for (const std::string& name : names) {
    const absl::StatusOr<std::string> value = context.scope.Text(Cat("{", name, "}"), "");
    if (value.ok()) {
      variables.push_back({.name = name, .value = WithoutSecrets(*value)});
    } else if (context.recipe.variables.contains(name)) {
      variables.push_back({.name = name, .value = "(differs from step to step)"});
    }
  }
  return variables;
}

absl::Status CheckStages(const Recipe& recipe, const PipelineStages& stages) {
  if ((stages.publish_profiles || stages.publish_benchmarks) && !recipe.publish) {
    return RecipeError(recipe, "publish", "this table is missing; it says where to publish");
  }
  if (stages.train || NeedsOptimized(stages) || stages.benchmark_baseline ||
      stages.publish_benchmarks) {
    return absl::OkStatus();
  }
  return InvalidArgument("choose at least one stage of the pipeline");
}

absl::StatusOr<PipelineResult> Run(Recipe recipe, PipelineOptions options) {
  if (options.stages.train && !recipe.publish) {
    options.stages.publish_profiles = options.stages.publish_benchmarks = false;
  }
  if (const auto rustc = options.environment.Get("RUSTC");
      rustc && recipe.preset == RecipePreset::kCargo && recipe.compiler.empty()) {
    recipe.compiler = Literal(*rustc);
  }
  RETURN_IF_ERROR(CompleteRecipe(recipe));
  RETURN_IF_ERROR(CheckStages(recipe, options.stages));

  // The rehearsal finds every error in the templates, and which inputs the stages need.
  Context rehearsal(recipe, options, /*is_dry=*/true);
  RETURN_IF_ERROR(rehearsal.places.Settle());
  RETURN_IF_ERROR(RunStages(rehearsal));
  const std::map<std::string, InputToFetch> inputs = rehearsal.variables.used_inputs();
  Context context(recipe, options, options.dry_run);
  RETURN_IF_ERROR(context.places.Settle());
  PipelineResult& result = context.session.result();
  if (options.dry_run) {
    RETURN_IF_ERROR(FetchInputs(context, inputs));
    Append(result.steps, rehearsal.session.result().steps);
    return PipelineResult{
        .dry_run = true, .variables = ListVariables(rehearsal), .plan = result.steps};
  }

  RETURN_IF_ERROR(context.session.Step("check tools", [&] { return CheckMachine(context); }));
  RETURN_IF_ERROR(Begin(context));
  RETURN_IF_ERROR(FetchInputs(context, inputs));
  RETURN_IF_ERROR(RunStages(context));
  RETURN_IF_ERROR(context.session.Forget(kUnfinished));
  result.variables = ListVariables(context);
  return std::move(result);
}

}  // namespace
}  // namespace pgo

absl::StatusOr<PipelineResult> RunPipeline(const Recipe& recipe, const PipelineOptions& options) {
  return pgo::Run(recipe, options);
}

}  // namespace perfkit
