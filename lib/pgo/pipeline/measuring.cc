#include "pgo/pipeline/measuring.h"

#include <algorithm>

#include "analysis/compare/verdict.h"
#include "base/status.h"
#include "perfkit/base/quantity.h"
#include "perfkit/valgrind/run.h"

namespace perfkit::pgo {
namespace {

absl::Status Count(Context& context, const Invocation& command, const std::filesystem::path& folder,
                   BenchmarkRun& run) {
  // It gets the same variables as when it is timed.
  const ValgrindBenchmark benchmark{.arguments = command.arguments,
                                    .working_directory = command.working_directory,
                                    .environment = command.environment,
                                    .set_variables = command.environment,
                                    .simulate_caches = false};
  const ValgrindRunOptions options{
      .on_output = [&](OutputStream,
                       std::string_view bytes) { context.session.log().Relay(bytes); },
      .limits = context.options.read.limits,
      .monitor = context.options.read.monitor.Silent()};
  ASSIGN_OR_RETURN(const CostProfile counts, RunUnderValgrind(benchmark, folder, options));
  RETURN_IF_ERROR(CheckEvidence(counts.diagnostics, "not all of the benchmark was counted"));
  run.instructions += counts.totals.front();
  return absl::OkStatus();
}

}  // namespace

absl::Status MeasureCommand(Context& context, const Invocation& command,
                            const std::filesystem::path& counts_folder, BenchmarkRun& run) {
  if (context.recipe.measure == BenchmarkMeasure::kInstructions)
    return Count(context, command, counts_folder, run);
  ASSIGN_OR_RETURN(const ProcessOutcome outcome, context.session.Execute(command));
  run.wall_nanoseconds += outcome.wall_time.count();
  run.user_nanoseconds += outcome.user_time.count();
  run.system_nanoseconds += outcome.system_time.count();
  run.peak_memory_bytes = std::max(run.peak_memory_bytes, outcome.peak_memory_bytes);
  return absl::OkStatus();
}

std::string InWords(const BenchmarkRun& run) {
  if (run.instructions > 0) return Counted(run.instructions, "instruction");
  return Cat("wall ", FormatDuration(run.wall_nanoseconds), ", user ",
             FormatDuration(run.user_nanoseconds), ", peak ", FormatBytes(run.peak_memory_bytes));
}

}  // namespace perfkit::pgo
