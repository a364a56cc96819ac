// Recording a build, and counting a command under Valgrind.
#include "process.h"

#include "handles.h"
#include "perfkit/cargo/record.h"
#include "perfkit/cargo/result.h"
#include "perfkit/storage/open_store.h"
#include "perfkit/valgrind/run.h"
#include "result.h"

namespace perfkit::capi {

Environment EnvironmentFrom(const Settings& settings) {
  Environment environment;
  if (settings.Get<bool>(PERFKIT_OPTION_INHERIT_ENVIRONMENT))
    environment = Environment::ReadCurrent();
  for (const auto& [name, value] : settings.Assignments(PERFKIT_OPTION_ENVIRONMENT))
    environment.Set(name, value);
  return environment;
}

Invocation InvocationFrom(std::vector<std::string> arguments, const Settings& settings) {
  return {.arguments = std::move(arguments),
          .environment = EnvironmentFrom(settings),
          .working_directory = settings.Get<std::string>(PERFKIT_OPTION_WORKING_DIRECTORY)};
}

ProcessOptions ProcessOptionsFrom(const Settings& settings) {
  ProcessOptions process{.monitor = settings.monitor()};
  settings.Read(PERFKIT_OPTION_TIMEOUT_MS, process.timeout);
  settings.Read(PERFKIT_OPTION_STDIN, process.in.file);
  if (!process.in.file.empty()) process.in.kind = ProcessInput::Kind::kFile;
  process.on_output = [&settings](OutputStream stream, std::string_view bytes) {
    settings.Relay(stream == OutputStream::kStdout ? 1 : 2, bytes);
  };
  return process;
}

}  // namespace perfkit::capi

using namespace perfkit;
using namespace perfkit::capi;

namespace {

ValgrindBenchmark BenchmarkFrom(std::vector<std::string> arguments, const Settings& settings) {
  ValgrindBenchmark benchmark{.arguments = std::move(arguments),
                              .environment = EnvironmentFrom(settings)};
  settings.Read(PERFKIT_OPTION_SHELL_TEXT, benchmark.shell_text);
  settings.Read(PERFKIT_OPTION_WORKING_DIRECTORY, benchmark.working_directory);
  settings.Read(PERFKIT_OPTION_PASSED_VARIABLES, benchmark.passed_variables);
  for (const auto& [name, value] : settings.Assignments(PERFKIT_OPTION_ENVIRONMENT))
    benchmark.set_variables.Set(name, value);
  settings.Read(PERFKIT_OPTION_EXTRA_PATH, benchmark.extra_path);
  settings.Read(PERFKIT_OPTION_VALGRIND, benchmark.valgrind);
  benchmark.tool = settings.Choose<ValgrindTool>(PERFKIT_OPTION_VALGRIND_TOOL,
                                                 {{"callgrind", ValgrindTool::kCallgrind},
                                                  {"cachegrind", ValgrindTool::kCachegrind},
                                                  {"tracegrind", ValgrindTool::kTracegrind}});
  benchmark.preset = settings.Choose<ValgrindPreset>(
      PERFKIT_OPTION_VALGRIND_PRESET,
      {{"repeatable", ValgrindPreset::kRepeatable}, {"codspeed", ValgrindPreset::kCodSpeed}});
  settings.Read(PERFKIT_OPTION_REGIONS, benchmark.regions);
  settings.Read(PERFKIT_OPTION_SIMULATE_CACHES, benchmark.simulate_caches);
  settings.Read(PERFKIT_OPTION_SKIPPED_CHILDREN, benchmark.skipped_children);
  settings.Read(PERFKIT_OPTION_VALGRIND_FLAGS, benchmark.extra_flags);
  return benchmark;
}

ValgrindRunOptions RunOptionsFrom(const Settings& settings) {
  const ProcessOptions process = ProcessOptionsFrom(settings);
  ValgrindRunOptions run{.timeout = process.timeout,
                         .in = process.in,
                         .on_output = process.on_output,
                         .limits = settings.ForReading().limits,
                         .monitor = process.monitor};
  settings.Read(PERFKIT_OPTION_REPEATS, run.repeats);
  return run;
}

std::string_view ReasonOf(ValgrindFailure::Kind kind) {
  using enum ValgrindFailure::Kind;
  switch (kind) {
    case kNoValgrind: return "no_valgrind";
    case kBenchmarkExited: return "benchmark_exited";
    case kBenchmarkKilled: return "benchmark_killed";
    case kTimedOut: return "timed_out";
    case kCutOff: return "cut_off";
    case kAllZero: return "all_zero";
    case kValgrindFailed: break;
  }
  return "valgrind_failed";
}

}  // namespace

perfkit_status perfkit_record(const char* const* arguments, size_t argument_count,
                              const char* folder, const perfkit_options* options,
                              perfkit_result** result, perfkit_error** error) {
  return Make(NAMED(result), error, [&] {
    const Settings settings(options);
    const RecordOptions record{.folder = Must(LocalPath(NotNull(NAMED(folder)))),
                               .items = settings.Get<bool>(PERFKIT_OPTION_ITEMS),
                               .process = ProcessOptionsFrom(settings)};
    return ToResult(Must(
        RecordBuild(InvocationFrom(Texts(argument_count, NAMED(arguments)), settings), record)));
  });
}

perfkit_status perfkit_valgrind_run(const char* const* arguments, size_t argument_count,
                                    const char* folder, const perfkit_options* options,
                                    perfkit_costs** costs, perfkit_error** error) {
  return Make(NAMED(costs), error, [&] {
    const Settings settings(options);
    auto counted =
        RunUnderValgrind(BenchmarkFrom(Texts(argument_count, NAMED(arguments)), settings),
                         Must(LocalPath(NotNull(NAMED(folder)))), RunOptionsFrom(settings));
    if (const std::optional<ValgrindFailure> why = ValgrindFailureOf(counted.status())) {
      Failure failure = ToFailure(counted.status());
      failure.reason = ReasonOf(why->kind);
      failure.reason_number = why->number;
      Fail(std::move(failure));
    }
    return Must(std::move(counted));
  });
}
