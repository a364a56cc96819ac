#include "perfkit/valgrind/command.h"

#include "support/costs.h"

namespace perfkit {
namespace {

using absl::StatusCode;
using test::Fails;
using test::Ok;
using testing::Contains;
using testing::ElementsAre;
using testing::Not;

ValgrindHost Host() {
  return {.valgrind = "/bin/valgrind",
          .version = "valgrind-3.19.0",
          .has_tool = true,
          .can_start_late = true,
          .architecture = "x86_64",
          .working_directory = "/src",
          .interpreter_objects = {"/lib/libpython.so"}};
}

ValgrindCommand Build(const ValgrindBenchmark& benchmark, const ValgrindHost& host = Host()) {
  return Ok(BuildValgrindCommand(benchmark, host, "/out"));
}

size_t StackBytes(const ValgrindCommand& command) {
  size_t size = command.benchmark[0].size();
  for (const std::string& word : command.benchmark) size += word.size() + 1 + sizeof(char*);
  for (const auto& [name, value] : command.invocation.environment.variables()) {
    size += name.size() + value.size() + 2 + sizeof(char*);
  }
  return size;
}

TEST(ValgrindCommand, PassesOnlyNamedVariablesAtAFixedSize) {
  ValgrindBenchmark benchmark{.arguments = {"./app"}};
  const ValgrindCommand plain = Build(benchmark);
  benchmark.environment.Set("SECRET", "1");
  EXPECT_EQ(Build(benchmark).invocation, plain.invocation);

  benchmark.arguments = {"/a/longer/path/app", "x"};
  benchmark.environment.Set("PATH", "/opt/bin");
  benchmark.passed_variables = {"SECRET", "UNSET"};
  benchmark.set_variables.Set("PYTHONHASHSEED", "7");
  benchmark.extra_path = {"/a", "/b"};
  const ValgrindCommand command = Build(benchmark);
  const Environment& environment = command.invocation.environment;
  EXPECT_EQ(environment.Get("SECRET"), "1");
  EXPECT_EQ(environment.Get("UNSET"), std::nullopt);
  EXPECT_EQ(environment.Get("PYTHONHASHSEED"), "7");
  EXPECT_TRUE(environment.Get("PATH")->starts_with("/a:/b:/opt/bin:/nonexistent/"));
  EXPECT_EQ(StackBytes(command), StackBytes(plain));
}

TEST(ValgrindCommand, KeepsOddTextAsItIs) {
  const ValgrindCommand command = Ok(BuildValgrindCommand(
      {.shell_text = " a\r\nb\r\n", .skipped_children = {"*/x,y", "*/z"}}, Host(), "/100% sure"));
  EXPECT_THAT(command.benchmark, ElementsAre("bash", "-e", "-o", "pipefail", "-c", "a\nb"));
  EXPECT_THAT(command.flags, Contains("--trace-children-skip=*/x?y,*/z"));
  EXPECT_THAT(command.invocation.arguments, Contains("--callgrind-out-file=/100%% sure/%p.out"));
}

TEST(ValgrindCommand, TheCodSpeedPresetIsTheRunnersCommand) {
  ValgrindBenchmark benchmark{.shell_text = "cargo codspeed run\n",
                              .extra_path = {"/hooks"},
                              .preset = ValgrindPreset::kCodSpeed};
  benchmark.environment.Set("PATH", "/bin");
  benchmark.environment.Set("VALGRIND_FLAGS", " -v  --fair-sched=yes");
  benchmark.instrument = [](Invocation& invocation) {
    invocation.environment.Set("MONGO_URL", "proxy");
    return absl::OkStatus();
  };
  ValgrindHost fork = Host();
  fork.can_skip_objects = true;
  EXPECT_EQ(ShellForm(Build(benchmark, fork).invocation, benchmark.environment),
            "cd /src && ARCH=x86_64 CODSPEED_ENV=runner CODSPEED_PROFILE_FOLDER=/out "
            "CODSPEED_RUNNER_MODE=instrumentation MONGO_URL=proxy PATH=/hooks:/bin "
            "PYTHONHASHSEED=0 PYTHONMALLOC=malloc PYTHON_PERF_JIT_SUPPORT=0 /bin/valgrind -q "
            "--trace-children=yes --cache-sim=yes --I1=32768,8,64 --D1=32768,8,64 "
            "--LL=8388608,16,64 --instr-atstart=no --collect-systime=nsec --read-inline-info=yes "
            "'--trace-children-skip=*esbuild' --tool=callgrind --compress-strings=no "
            "--combine-dumps=yes --dump-line=no --obj-skip=/lib/libpython.so "
            "--callgrind-out-file=/out/%p.out --log-file=/out/valgrind.%p.log -v -v "
            "--fair-sched=yes bash -c 'cargo-codspeed run'");

  const ValgrindCommand stock = Build(benchmark);
  EXPECT_THAT(stock.flags, Not(Contains(testing::StartsWith("--obj-skip"))));
  EXPECT_TRUE(test::HasCode(stock.diagnostics, "no_obj_skip"));

  fork.python_is_free_threaded = true;
  benchmark.tool = ValgrindTool::kTracegrind;
  const Invocation traced = Build(benchmark, fork).invocation;
  EXPECT_EQ(traced.environment.Get("PYTHONMALLOC"), std::nullopt);
  EXPECT_THAT(traced.arguments, Contains("--tracegrind-out-file=/out/%p.tgtrace"));
  EXPECT_THAT(traced.arguments, Not(Contains("--combine-dumps=yes")));

  benchmark.tool = ValgrindTool::kCachegrind;
  EXPECT_THAT(Build(benchmark).flags, Contains("--instr-at-start=no"));
  EXPECT_THAT(Build(benchmark).flags, Not(Contains("--collect-systime=nsec")));
}

TEST(ValgrindCommand, RefusesWhatCannotWork) {
  const auto refuses = [](const ValgrindBenchmark& benchmark, const char* words) {
    return Fails(BuildValgrindCommand(benchmark, Host(), "/out"), StatusCode::kInvalidArgument,
                 words);
  };
  EXPECT_TRUE(refuses({.shell_text = " \n"}, "no command"));
  EXPECT_TRUE(refuses({.arguments = {"a"}, .shell_text = "b"}, "not both"));
  EXPECT_TRUE(refuses({.arguments = {"-app"}}, "./-app"));
  EXPECT_TRUE(refuses({.arguments = {"a"}, .extra_flags = {"yes"}}, "not a flag"));
  EXPECT_TRUE(refuses({.arguments = {"a"}, .extra_flags = {"--tool=massif"}}, "perfkit sets"));
  EXPECT_TRUE(Fails(BuildValgrindCommand({.arguments = {"a"}}, Host(), "out"),
                    StatusCode::kInvalidArgument, "absolute"));
  EXPECT_TRUE(
      Fails(BuildValgrindCommand({.arguments = {"a"}, .regions = true}, {.has_tool = true}, "/out"),
            StatusCode::kFailedPrecondition, "marked regions"));
}

}  // namespace
}  // namespace perfkit
