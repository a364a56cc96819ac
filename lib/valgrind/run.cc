#include "perfkit/valgrind/run.h"

#include <utility>

#include "analysis/costs/events.h"
#include "base/containers.h"
#include "base/io/files.h"
#include "base/machine.h"
#include "base/status.h"
#include "perfkit/parsers/callgrind.h"
#include "perfkit/valgrind/command.h"
#include "valgrind/file_keeper.h"
#include "valgrind/judge.h"
#include "valgrind/repeats.h"
#include "valgrind/workspace.h"

namespace perfkit {
namespace valgrind {
namespace {

namespace fs = std::filesystem;

absl::Status CheckOptions(const ValgrindBenchmark& benchmark, const ValgrindRunOptions& options) {
  if (benchmark.arguments.empty() && benchmark.shell_text.empty()) {
    return InvalidArgument("there is no command to run; give a COMMAND after '--', or ",
                           remedy::With("shell_text", "TEXT"));
  }
  if (options.repeats == 0) return InvalidArgument("the number of runs must be at least 1");
  if (options.repeats > 1 && benchmark.tool == ValgrindTool::kTracegrind) {
    return InvalidArgument("Tracegrind's files are not read, so repeats cannot be compared");
  }
  if (options.repeats > 1 && options.in.kind == ProcessInput::Kind::kInherit) {
    return InvalidArgument("the first run would use up standard input; give repeats a file");
  }
  return absl::OkStatus();
}

class Runner {
 public:
  Runner(const ValgrindBenchmark& benchmark, const ValgrindRunOptions& options)
      : benchmark_(&benchmark), options_(&options) {}

  absl::StatusOr<CostProfile> RunAll(Workspace& workspace) {
    RETURN_IF_ERROR(CheckOptions(*benchmark_, *options_));
    ASSIGN_OR_RETURN(host_, InspectValgrindHost(*benchmark_, options_->monitor));
    if (!options_->needed_event.empty()) RETURN_IF_ERROR(CheckEvent(workspace.output()));
    ASSIGN_OR_RETURN(CostProfile profile, RunOnce(workspace.output(), 0));
    Repeats repeats(profile);
    for (uint64_t done = 1; done < options_->repeats; ++done) {
      RETURN_IF_ERROR(workspace.StartRepeat());
      ASSIGN_OR_RETURN(const CostProfile repeat, RunOnce(workspace.output(), done));
      RETURN_IF_ERROR(repeats.Add(repeat));
    }
    std::move(repeats).Finish();
    return profile;
  }

  bool has_launched() const { return has_launched_; }

 private:
  // Only Valgrind knows what its flags count, so it runs a program that does nothing.
  absl::Status CheckEvent(const fs::path& output) const {
    ValgrindBenchmark idle = *benchmark_;
    idle.arguments = {"/bin/sh", "-c", ":"};
    idle.shell_text.clear();
    idle.instrument = nullptr;
    ASSIGN_OR_RETURN(const TemporaryFolder folder, TemporaryFolder::CreateIn(output));
    ASSIGN_OR_RETURN(const ValgrindCommand command,
                     BuildValgrindCommand(idle, host_, folder.path()));
    const Monitor quiet = options_->monitor.Silent();
    RETURN_IF_ERROR(RunProcess(command.invocation, {.monitor = quiet}).status());
    const absl::StatusOr<CostProfile> profile = ReadCallgrind({folder.path()}, {.monitor = quiet});
    // Ignore a failure here: the real run fails in the same way, and reports it.
    if (!profile.ok())
      return IsFaultOfInput(profile.status()) ? absl::OkStatus() : profile.status();
    const costs::Events events(profile->events);
    return costs::FindEvent(events.names(), options_->needed_event).status();
  }

  absl::StatusOr<CostProfile> RunOnce(const fs::path& output, uint64_t done) {
    ASSIGN_OR_RETURN(const ValgrindCommand command,
                     BuildValgrindCommand(*benchmark_, host_, output));
    const Invocation& invocation = command.invocation;
    // For a missing program Valgrind exits with 127, which could be the benchmark's own status.
    RETURN_IF_ERROR(
        FindProgram(command.benchmark[0], invocation.environment, invocation.working_directory)
            .status());

    FileKeeper files(output);
    ProcessOptions process = ProcessOptionsFor(*options_);
    process.on_tick = [&] {
      RETURN_IF_ERROR(files.Sweep());
      return options_->monitor.Report("counting", done,
                                      options_->repeats > 1 ? options_->repeats : 0);
    };
    ASSIGN_OR_RETURN(const ProcessOutcome outcome, RunProcess(invocation, process));
    has_launched_ = true;
    RETURN_IF_ERROR(files.Sweep());

    ASSIGN_OR_RETURN(CostProfile profile,
                     JudgeRun(*benchmark_, outcome, files,
                              {.limits = options_->limits, .monitor = options_->monitor.Silent()}));
    Append(profile.diagnostics, command.diagnostics);
    profile.run = RecordOf(command);
    return profile;
  }

  static ProcessOptions ProcessOptionsFor(const ValgrindRunOptions& options) {
    return {.in = options.in,
            .on_output = options.on_output,
            .tail_bytes = size_t{2} << 10,
            .tick_interval = FileKeeper::kInterval,
            .timeout = options.timeout,
            // A child that ends just after the benchmark still has its profile to write.
            .grace = std::chrono::seconds(5),
            .fixed_addresses = true,
            .monitor = options.monitor};
  }

  RunRecord RecordOf(const ValgrindCommand& command) const {
    RunRecord record{.command = command.benchmark,
                     .valgrind = host_.version,
                     .flags = command.flags,
                     .architecture = host_.architecture,
                     .cpu = CpuName(),
                     .libc = LibcName(),
                     .repeats = options_->repeats};
    if (benchmark_->preset == ValgrindPreset::kRepeatable) {
      for (const auto& [name, value] : command.invocation.environment.variables()) {
        record.variables.push_back(name);
      }
    }
    return record;
  }

  const ValgrindBenchmark* benchmark_;
  ValgrindHost host_;
  const ValgrindRunOptions* options_;
  bool has_launched_ = false;
};

}  // namespace
}  // namespace valgrind

absl::StatusOr<CostProfile> RunUnderValgrind(const ValgrindBenchmark& benchmark,
                                             const std::filesystem::path& folder,
                                             const ValgrindRunOptions& options) {
  // This comes first, so that whatever goes wrong, no gate takes an earlier run for this one.
  ASSIGN_OR_RETURN(valgrind::Workspace workspace, valgrind::Workspace::Open(folder));
  valgrind::Runner runner(benchmark, options);
  absl::StatusOr<CostProfile> profile = runner.RunAll(workspace);
  if (!profile.ok()) {
    const bool has_files = runner.has_launched() && !absl::IsCancelled(profile.status());
    has_files ? workspace.Fail(profile.status()) : workspace.Abandon(profile.status());
    return profile;
  }

  callgrind::RunFolder run{.record = *profile->run, .diagnostics = profile->diagnostics};
  for (CostPart& part : profile->parts) {
    const std::filesystem::path name = std::filesystem::path(part.source).filename();
    if (run.profiles.empty() || run.profiles.back() != name) run.profiles.push_back(name);
    part.source = folder / name;
  }
  RETURN_IF_ERROR(workspace.Commit(std::move(run)));
  return profile;
}

}  // namespace perfkit
