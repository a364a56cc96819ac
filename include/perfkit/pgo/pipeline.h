// Runs a recipe: training, the optimized build and BOLT; benchmarks; publishing.
#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "perfkit/base/document.h"
#include "perfkit/base/read_options.h"
#include "perfkit/base/sink.h"
#include "perfkit/model/diagnostic.h"
#include "perfkit/pgo/inspect.h"
#include "perfkit/pgo/merge.h"
#include "perfkit/pgo/recipe.h"
#include "perfkit/process/environment.h"
#include "perfkit/storage/blob_store.h"

namespace perfkit {

// A stage makes the builds that it needs, unless the work folder has them. Only `train` trains.
struct PipelineStages {
  // Instrumented builds, training and merging; or fetching the profile that the recipe names.
  bool train = false;
  bool optimize = false;  // The optimized build, BOLT, and a trial of the result.
  bool benchmark_baseline = false;
  bool benchmark_optimized = false;
  // Beside `train`, these two are passed over for a recipe that has nothing to publish.
  bool publish_profiles = false;  // And the program, if the recipe names it.
  bool publish_benchmarks = false;
};

// The marks that fold a step's output in a CI service's log.
enum class LogGroups : uint8_t { kNone, kGitHub, kGitLab, kAzure };

// What suits the service whose variables are in `environment`.
LogGroups LogGroupsFor(const Environment& environment);

struct PipelineOptions {
  PipelineStages stages;
  // Only fills in the result's `variables` and `plan`. Writes nothing, contacts no store, and runs
  // nothing but the compiler and BOLT, to ask for their versions and targets.
  bool dry_run = false;
  // Starts over, where an unfinished run would be resumed.
  bool restart = false;

  // What commands inherit. Its PATH is where tools are looked for.
  Environment environment;
  // Opens the stores that the recipe names. By default, OpenBlobStore with its default options.
  std::function<absl::StatusOr<std::shared_ptr<BlobStore>>(std::string_view location)> open_store;

  // Gets each step, command and its output as they happen, on the caller's thread. May be null.
  Sink* log = nullptr;
  LogGroups log_groups = LogGroups::kNone;

  ReadOptions read;
};

struct BenchmarkRun {
  uint64_t wall_nanoseconds = 0;
  uint64_t user_nanoseconds = 0;
  uint64_t system_nanoseconds = 0;
  uint64_t peak_memory_bytes = 0;
  uint64_t instructions = 0;  // Either they were counted, or all else was measured.
};

// The baseline's time over the optimized build's. Intervals have 95% confidence, and are unset with
// only one run of a build.
struct Speedup {
  // As a geometric mean, with Student's t interval. One outlier can move these far.
  double ratio = 1;
  std::optional<double> low;
  std::optional<double> high;
  bool within_noise = true;  // The interval of `median_ratio` holds 1, or there is none.
  // From the medians, as gates judge.
  double median_ratio = 1;
  std::optional<double> median_low;
  std::optional<double> median_high;
};

struct BenchmarkResult {
  std::string name;  // With "-TARGET", if it has one.
  // Either may be empty, or come from an earlier call with the same recipe and profiles.
  std::vector<BenchmarkRun> baseline;
  std::vector<BenchmarkRun> optimized;
  bool interleaved = false;
  // Set when both builds have run. CPU time is user and system time together.
  std::optional<Speedup> wall;
  std::optional<Speedup> cpu;
  std::optional<Speedup> instructions;  // In place of those two, if that is the recipe's measure.
};

struct PipelineResult {
  struct Variable {
    std::string name;
    std::string value;
  };
  struct Step {
    std::string title;
    std::vector<std::string> actions;  // Commands as for a shell, and other work in words.
    uint64_t nanoseconds = 0;
  };
  struct Profile {
    std::string component;
    bool is_bolt = false;
    std::filesystem::path path;
    MergeResult merge;  // Summed over the workloads.
  };

  struct Fit {
    std::string component;
    Staleness stale;
  };

  bool dry_run = false;
  std::vector<Variable> variables;
  std::vector<Step> plan;         // Every step of the stages, for a dry run.
  std::vector<Step> steps;        // Those that this call ran.
  std::vector<Profile> profiles;  // Those that this call made.
  std::filesystem::path program;  // The final one, if a stage needed it and the recipe has one.
  std::vector<BenchmarkResult> benchmarks;
  std::vector<std::string> published;
  Diagnostics diagnostics;
  std::vector<Fit> fits;  // Of each profile that `use_profile` names.
  // Those of `max_stale` and `min_speedup`. The stages after one that did not pass were left out.
  std::vector<GateResult> gates;
  // The program's own copies of the shared libraries that its build made. To run it, put their
  // folder on LD_LIBRARY_PATH.
  std::vector<std::filesystem::path> libraries;
};

// Checks the whole plan and the tools' versions before it runs anything. Finished steps are
// recorded in the work folder: a call after one that failed or was stopped takes up where that left
// off, and otherwise `train` starts afresh. One call at a time may use a work folder.
absl::StatusOr<PipelineResult> RunPipeline(const Recipe& recipe, const PipelineOptions& options);

// One row per benchmark and build; or, for a dry run, per action.
Table ToTable(const PipelineResult& result);
Document Describe(const PipelineResult& result);
absl::Status WritePipelineJson(const PipelineResult& result, Sink& sink);

}  // namespace perfkit
