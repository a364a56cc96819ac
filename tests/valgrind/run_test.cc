// What only the library shows. tests/e2e/test_valgrind.py has the counts themselves.

#include "perfkit/valgrind/run.h"

#include <csignal>

#include "perfkit/base/atomic_file.h"
#include "support/costs.h"
#include "support/environment.h"

namespace perfkit {
namespace {

namespace fs = std::filesystem;
using test::Ok;
using Kind = ValgrindFailure::Kind;

class ValgrindRun : public testing::Test {
 protected:
  absl::StatusOr<CostProfile> Count(ValgrindBenchmark benchmark,
                                    const ValgrindRunOptions& options = {}) const {
    benchmark.environment = Environment::ReadCurrent();
    benchmark.simulate_caches = false;
    return RunUnderValgrind(benchmark, folder_, options);
  }

  std::optional<ValgrindFailure> FailureOf(const ValgrindBenchmark& benchmark,
                                           const ValgrindRunOptions& options = {}) const {
    return ValgrindFailureOf(Count(benchmark, options).status());
  }

  TemporaryFolder scratch_ = test::Scratch();
  fs::path folder_ = scratch_.path() / "run";
};

TEST_F(ValgrindRun, ExitCodesAndSignalsAreTheBenchmarks) {
  REQUIRE_TOOL("valgrind");
  EXPECT_OK(Count({.shell_text = "true\nexit 0"}));
  for (const int code : {1, 42, 255}) {
    EXPECT_EQ(FailureOf({.shell_text = "true\nexit " + std::to_string(code)}),
              (ValgrindFailure{Kind::kBenchmarkExited, code}));
  }
  EXPECT_EQ(FailureOf({.shell_text = "kill -SEGV $$"}),
            (ValgrindFailure{Kind::kBenchmarkKilled, SIGSEGV}));
  EXPECT_TRUE(test::HasCode(Ok(ReadCallgrind({folder_})).diagnostics, "stale_run"));
}

TEST_F(ValgrindRun, EachOtherFailureHasItsOwnKind) {
  REQUIRE_TOOL("valgrind");
  EXPECT_EQ(FailureOf({.arguments = {"true"}, .valgrind = "no-valgrind"}),
            ValgrindFailure{Kind::kNoValgrind});
  EXPECT_EQ(FailureOf({.arguments = {"true"}, .extra_flags = {"--no-such-flag"}}),
            ValgrindFailure{Kind::kValgrindFailed});
  EXPECT_EQ(FailureOf({.arguments = {"sleep", "600"}}, {.timeout = std::chrono::milliseconds(100)}),
            ValgrindFailure{Kind::kTimedOut});
  EXPECT_EQ(FailureOf({.shell_text = "ulimit -f 8"}), ValgrindFailure{Kind::kCutOff});
  EXPECT_EQ(FailureOf({.arguments = {"true"}, .regions = true}), ValgrindFailure{Kind::kAllZero});
  EXPECT_TRUE(test::Fails(ReadCallgrind({folder_}), absl::StatusCode::kFailedPrecondition,
                          "did not finish"));
  EXPECT_TRUE(test::Fails(Count({.arguments = {"no-benchmark"}}), absl::StatusCode::kNotFound,
                          "no-benchmark"));
}

TEST_F(ValgrindRun, ReplacesOnlyTheEarlierRunsFilesAndReturnsWhatItWrote) {
  REQUIRE_TOOL("valgrind");
  const CostProfile first = Ok(Count({.arguments = {"true"}}));
  ASSERT_OK(WriteFile(folder_ / "1.out", "the user's"));
  ValgrindRunOptions options;
  options.on_output = [&](OutputStream /*stream*/, std::string_view /*bytes*/) {
    EXPECT_TRUE(test::Fails(Count({.arguments = {"true"}}), absl::StatusCode::kFailedPrecondition,
                            "another run"));
  };
  const CostProfile second = Ok(Count({.arguments = {"echo"}}, options));
  EXPECT_FALSE(Exists(first.parts.at(0).source));
  EXPECT_TRUE(Exists(folder_ / "1.out"));
  const CostProfile read = Ok(ReadCallgrind({folder_}));
  EXPECT_EQ(fs::status(second.parts.at(0).source).permissions(),
            fs::status(folder_ / "1.out").permissions());
  EXPECT_EQ(read.totals, second.totals);
  EXPECT_EQ(read.run, second.run);
  EXPECT_EQ(read.parts.at(0).source, second.parts.at(0).source);
}

TEST_F(ValgrindRun, ARecordThatCannotBeWrittenHarmsNoEarlierRun) {
  REQUIRE_TOOL("valgrind");
  const CostProfile first = Ok(Count({.arguments = {"true"}}));
  const fs::path obstacle = folder_ / "unfinished-run/valgrind-run.json";
  EXPECT_FALSE(Count({.arguments = {"mkdir", obstacle}}).ok());
  EXPECT_EQ(Ok(ReadCallgrind({folder_})).totals, first.totals);
}

TEST_F(ValgrindRun, ALostProfileIsToldFromASkippedProgram) {
  REQUIRE_TOOL("valgrind");
  const auto skipping = [](const char* text) {
    return ValgrindBenchmark{.arguments = {"sh", "-c", text}, .skipped_children = {"*/true"}};
  };
  EXPECT_OK(Count(skipping("exec true")));
  EXPECT_EQ(FailureOf(skipping("exec sh -c 'ulimit -f 0'")), ValgrindFailure{Kind::kCutOff});
  // The dump before the fork is lost, and the last profile is whole.
  EXPECT_EQ(FailureOf(skipping("trap '' XFSZ; ulimit -Sf 0; (:); ulimit -Sf unlimited")),
            ValgrindFailure{Kind::kCutOff});
}

TEST_F(ValgrindRun, RepeatsCannotShareStandardInput) {
  const ValgrindRunOptions options{.repeats = 2, .in = {ProcessInput::Kind::kInherit}};
  EXPECT_TRUE(test::Fails(Count({.arguments = {"true"}}, options),
                          absl::StatusCode::kInvalidArgument, "standard input"));
}

// No package has CodSpeed's Valgrind, so a script stands in for it.
TEST_F(ValgrindRun, KeepsTracegrindsFilesUnread) {
  const fs::path script = scratch_.path() / "valgrind";
  ASSERT_OK(WriteFile(script, R"sh(#!/bin/sh
for word; do case $word in
  --version) echo valgrind-3.26.0.codspeed6 ;;
  --help) echo --instr-atstart --obj-skip ;;
  --tracegrind-out-file=*) file=${word#*=}; echo TGMP >"${file%/*}/7.tgtrace"; echo TGMP >"${file%/*}/$$.tgtrace" ;;
esac; done
)sh"));
  fs::permissions(script, fs::perms::owner_all);
  const CostProfile profile =
      Ok(Count({.arguments = {"true"}, .valgrind = script, .tool = ValgrindTool::kTracegrind}));
  EXPECT_EQ(profile.run->valgrind, "valgrind-3.26.0.codspeed6");
  EXPECT_EQ(Ok(ReadFile(folder_ / "7.tgtrace")), "TGMP\n");
}

}  // namespace
}  // namespace perfkit
