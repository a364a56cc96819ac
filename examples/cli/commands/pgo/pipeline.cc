#include "perfkit/pgo/pipeline.h"

#include "commands/pgo/commands.h"
#include "gate_flags.h"
#include "input.h"
#include "output.h"
#include "perfkit/pgo/result.h"
#include "perfkit/storage/open_store.h"

namespace perfkit::cli {
namespace {

using Parts = std::vector<std::pair<std::string, PipelineStages>>;

class LogSink final : public Sink {
 public:
  explicit LogSink(Console& console) : console_(&console) {}

  absl::Status Write(std::string_view bytes) override {
    console_->Relay(bytes);
    return absl::OkStatus();
  }

 private:
  Console* console_;
};

absl::StatusOr<std::shared_ptr<BlobStore>> OpenStore(std::string_view location) {
  const absl::StatusOr<StoreOptions> options = StoreOptionsFromEnvironment(location);
  return options.ok() ? OpenBlobStore(location, *options) : options.status();
}

class PipelineCommand final : public Command {
 public:
  // `parts` are what --only chooses from.
  PipelineCommand(const PipelineStages& stages, Parts parts) : parts_(std::move(parts)) {
    options_.stages = stages;
  }

  void Declare(Arguments& arguments) override {
    arguments.Positional("RECIPE", recipe_, "A TOML file");
    arguments.Option(
        "--set", "NAME=VALUE", assignments_,
        "Set a variable of the recipe, or compiler, llvm_profdata, use_profile, work or repeat");
    if (!parts_.empty()) arguments.Choice("--only", options_.stages, parts_, "Do just this part");
    arguments.Flag("--dry-run", options_.dry_run,
                   "Print every variable, command and destination, and touch nothing");
    arguments.Flag("--restart", options_.restart, "Redo what an earlier run has finished");
    read_.DeclareLimits(arguments);
    read_.DeclareThreads(arguments, "Merge with N threads at most, and make {jobs} N");
    format_.Declare(arguments);
  }

  ExitStatus Run(Console& console) override {
    LogSink log(console);
    options_.environment = Environment::ReadCurrent();
    options_.open_store = OpenStore;
    options_.log = &log;
    options_.log_groups = LogGroupsFor(options_.environment);
    options_.read = read_.Options(console);

    const Limits& limits = options_.read.limits;
    Recipe recipe = Must(PlaceOf(recipe_) != Place::kPath
                             ? ParseRecipe(*Must(OpenInput(recipe_, options_.read)), limits)
                             : LoadRecipe(recipe_, limits));
    for (const std::string& assignment : assignments_) Must(SetRecipeVariable(recipe, assignment));

    const PipelineResult run = Must(RunPipeline(recipe, options_));
    console.Warn(run.diagnostics);
    if (format_.format() == Format::kCsv) {
      // A row per benchmark and build, where the Result's CSV has a row per benchmark.
      Must(WriteTable(ToTable(run), {.format = Format::kCsv}, console.out()));
    } else {
      format_.Print(console, ToResult(run));
    }
    const ExitStatus status = ExitStatusFor(console, run.gates);
    // What was asked for was not all done.
    return VerdictOf(run.gates) == GateVerdict::kInconclusive ? ExitStatus::kFailed : status;
  }

 private:
  Parts parts_;
  std::string recipe_;
  std::vector<std::string> assignments_;
  PipelineOptions options_;
  ReadFlags read_;
  FormatFlags format_;
};

std::unique_ptr<Command> Stages(const PipelineStages& stages, Parts parts = {}) {
  return std::make_unique<PipelineCommand>(stages, std::move(parts));
}

}  // namespace

std::unique_ptr<Command> PgoGenerate() {
  return Stages({.train = true, .optimize = true},
                {{"profiles", {.train = true}}, {"optimized", {.optimize = true}}});
}

std::unique_ptr<Command> PgoBenchmark() {
  return Stages(
      {.benchmark_baseline = true, .benchmark_optimized = true},
      {{"baseline", {.benchmark_baseline = true}}, {"optimized", {.benchmark_optimized = true}}});
}

std::unique_ptr<Command> PgoPublish() {
  return Stages(
      {.publish_profiles = true, .publish_benchmarks = true},
      {{"profiles", {.publish_profiles = true}}, {"benchmarks", {.publish_benchmarks = true}}});
}

std::unique_ptr<Command> PgoRun() {
  return Stages({.train = true,
                 .optimize = true,
                 .benchmark_baseline = true,
                 .benchmark_optimized = true,
                 .publish_profiles = true,
                 .publish_benchmarks = true});
}

}  // namespace perfkit::cli
