#include <functional>
#include <set>

#include "model/diagnostic_codes.h"
#include "perfkit/analysis/cost_comparison.h"
#include "perfkit/analysis/diff.h"
#include "support/costs.h"

namespace perfkit::test {
namespace {

using absl::StatusCode;
using testing::HasSubstr;
using Totals = std::vector<uint64_t>;
using Judged = absl::StatusOr<std::vector<GateResult>>;

std::vector<Summary> Runs(const Totals& totals, const Diagnostics& diagnostics = {}) {
  std::vector<Summary> runs;
  for (const uint64_t total : totals) {
    runs.push_back({.artifact_sizes = {{"cgu_instructions", total}}, .total_time = total});
  }
  runs.back().diagnostics = diagnostics;
  return runs;
}

CostProfile Counts(const Totals& totals, const Diagnostics& diagnostics = {}) {
  CostProfile profile =
      Ok(ReadCosts(Cat("events: Ir\nfn=f\n1 ", totals[0], "\ntotals: ", totals[0], "\n")));
  profile.run = {.repeats = totals.size(), .repeated_totals = {{"", "Ir", totals}}};
  profile.diagnostics = diagnostics;
  return profile;
}

Judged JudgeDiff(const std::vector<Summary>& base, const std::vector<Summary>& change, Gate gate) {
  SummaryDiff diff = Ok(DiffRuns(base, change));
  const absl::Status status = diff.Judge({std::move(gate)});
  return status.ok() ? Judged(diff.gates) : status;
}

struct Side {
  Totals totals;
  Diagnostics diagnostics;
};

// Each of these may rise by 5% from a base of 1,000.
struct NamedGate {
  const char* name;
  std::function<Judged(const Side& base, const Side& change)> judge;
};

NamedGate OnDiff(const char* name, const Gate& gate) {
  return {name, [gate](const Side& base, const Side& change) {
            return JudgeDiff(Runs(base.totals, base.diagnostics),
                             Runs(change.totals, change.diagnostics), gate);
          }};
}

NamedGate OnCounts(const char* name, const CostGate& gate) {
  return {name, [gate](const Side& base, const Side& change) {
            const auto comparison = CompareCosts(Counts(base.totals, base.diagnostics),
                                                 Counts(change.totals, change.diagnostics), {gate});
            return comparison.ok() ? Judged(comparison->gates) : comparison.status();
          }};
}

class EveryGate : public testing::TestWithParam<NamedGate> {
 protected:
  static GateResult Judge(const Totals& base, const Totals& change) {
    return Ok(GetParam().judge({base}, {change})).at(0);
  }
};

INSTANTIATE_TEST_SUITE_P(
    Verdict, EveryGate,
    testing::Values(OnDiff("time", {.limit = 5}), OnDiff("artifact", {"CGU_instructions", {}, 5}),
                    OnDiff("artifact_count", {"cgu_instructions", Gate::Kind::kCount, 50}),
                    OnCounts("event", {.limit = 5}),
                    OnCounts("event_count", {"Ir", Gate::Kind::kCount, 50})),
    [](const auto& each) { return std::string(each.param.name); });

// Spelled out, so that a code cannot lose its effect on gates unnoticed.
const std::set<std::string_view> kStopping = {
    "damaged_file",       "exec_cost_at_risk",      "folder_removed",
    "fork_or_exec",       "marks_in_whole_process", "missing_crates",
    "missing_profiles",   "mixed_events",           "no_benchmarks",
    "repeated_crates",    "skipped_file",           "stale_benchmark",
    "stale_run",          "unfinished_build",       "unfinished_process",
    "unfinished_profile", "unlike_counting",        "use_not_verified",
    "vanished_region",    "wrapper_unused",         "damaged_object",
    "failed_benchmark",   "missing_baseline",       "vanished_series"};

TEST_P(EveryGate, EachCodeHasItsEffectFromEitherSide) {
  for (const CodeEntry& code : kDiagnosticCodes) {
    if (code.name == "out_of_date") continue;  // Only a base may be, as the next test shows.
    SCOPED_TRACE(code.name);
    const Diagnostics found = {{std::string(code.name), "the reason"}};
    for (const uint64_t change : {500, 2000}) {
      for (const Judged& judged : {GetParam().judge({{1000}, found}, {{change}}),
                                   GetParam().judge({{1000}}, {{change}, found})}) {
        if (kStopping.contains(code.name)) {
          EXPECT_TRUE(Fails(judged, StatusCode::kFailedPrecondition, "the reason"));
          continue;
        }
        const GateVerdict within = code.name == "not_comparable" || code.name == "estimated_runs"
                                       ? GateVerdict::kInconclusive
                                       : GateVerdict::kPassed;
        EXPECT_EQ(VerdictOf(Ok(judged)), change > 1000 ? GateVerdict::kTripped : within);
      }
    }
  }
}

TEST(Verdict, OnlyTheBaseMayBeOlderThanItsSources) {
  const Diagnostics old = {{"out_of_date", "the reason"}};
  const auto judge = OnDiff("time", {.limit = 5}).judge;
  EXPECT_EQ(VerdictOf(Ok(judge({{1000}, old}, {{1000}}))), GateVerdict::kPassed);
  EXPECT_TRUE(Fails(judge({{1000}}, {{1000}, old}), StatusCode::kFailedPrecondition, "not built"));
}

TEST_P(EveryGate, SingleRunsAreTakenAsExact) {
  EXPECT_EQ(Judge({1000}, {1050}).verdict, GateVerdict::kPassed);
  EXPECT_EQ(Judge({1000}, {1051}).verdict, GateVerdict::kTripped);
}

TEST_P(EveryGate, AnOutlierNeitherHidesNorMakesARegression) {
  const Totals steady(7, 1000);
  EXPECT_EQ(Judge(steady, {1500, 1500, 1500, 1500, 1500, 1500, 2100}).verdict,
            GateVerdict::kTripped);
  EXPECT_EQ(Judge({9000, 1000, 1002, 998, 1001}, {1200, 1201, 1199}).verdict,
            GateVerdict::kTripped);
  EXPECT_EQ(Judge(steady, {9000, 1000, 1002, 998, 1001}).verdict, GateVerdict::kPassed);
}

TEST_P(EveryGate, AsManyMoreRunsAsItAsksForSettleIt) {
  const auto around = [](uint64_t median, size_t count) {
    Totals totals(count % 2, median);
    while (totals.size() < count) totals.insert(totals.end(), {median - 40, median + 40});
    return totals;
  };
  for (const auto& [median, settled] :
       {std::pair(1010, GateVerdict::kPassed), std::pair(1090, GateVerdict::kTripped)}) {
    const GateResult unsure = Judge(around(1000, 3), around(median, 3));
    ASSERT_EQ(unsure.verdict, GateVerdict::kInconclusive);
    EXPECT_TRUE(Fails(RequireVerdict({&unsure, 1}), StatusCode::kFailedPrecondition,
                      Cat(unsure.more_runs.value(), " more runs")));
    const size_t enough = 3 + unsure.more_runs.value();
    EXPECT_EQ(Judge(around(1000, enough), around(median, enough)).verdict, settled);
    EXPECT_EQ(Judge(around(1000, enough - 1), around(median, enough - 1)).verdict,
              GateVerdict::kInconclusive);
  }
  const GateResult on_the_limit = Judge(around(1000, 3), around(1050, 3));
  EXPECT_EQ(on_the_limit.more_runs, std::nullopt);
  EXPECT_THAT(on_the_limit.message, HasSubstr("too close"));
}

TEST(Verdict, TheWorstGateDecides) {
  std::vector<GateResult> gates;
  EXPECT_EQ(VerdictOf(gates), std::nullopt);
  EXPECT_TRUE(Fails(RequireVerdict(gates), StatusCode::kInvalidArgument, "no gate"));
  gates = {{.verdict = GateVerdict::kInconclusive}, {.verdict = GateVerdict::kPassed}};
  EXPECT_EQ(VerdictOf(gates), GateVerdict::kInconclusive);
  gates.push_back({.verdict = GateVerdict::kTripped});
  EXPECT_EQ(VerdictOf(gates), GateVerdict::kTripped);
  EXPECT_OK(RequireVerdict(gates));
}

TEST(Verdict, AMeasureThatASideLacksIsRefused) {
  const std::vector<Summary> whole = Runs({1000});
  const std::vector<Summary> checked = {{.total_time = 1000}};
  const Gate gate{"cgu_instructions"};
  EXPECT_TRUE(
      Fails(JudgeDiff(whole, checked, gate), StatusCode::kFailedPrecondition, "change has"));
  EXPECT_TRUE(Fails(JudgeDiff(checked, whole, gate), StatusCode::kFailedPrecondition, "base has"));
  EXPECT_TRUE(Fails(JudgeDiff(whole, whole, {"cgu"}), StatusCode::kFailedPrecondition,
                    "total_time, cgu_instructions"));
  EXPECT_TRUE(Fails(JudgeDiff(whole, Runs({0}), {}), StatusCode::kFailedPrecondition, "has none"));
}

CostProfile Regions(const std::vector<std::string>& names) {
  std::string text;
  for (const std::string& name : names) {
    text += Cat("part: 1\ndesc: Trigger: Client Request: ", name,
                "\nevents: Ir\nfn=f\n1 5\ntotals: 5\n");
  }
  return Ok(
      ReadCosts(text + "part: 2\ndesc: Trigger: Program termination\nevents: Ir\ntotals: 0\n"));
}

TEST(Verdict, ARegionMayComeButNotGoUnannounced) {
  const CostProfile one = Regions({"parse"});
  const CostProfile two = Regions({"parse", "print"});
  EXPECT_EQ(VerdictOf(Ok(CompareCosts(one, two, {{}})).gates), GateVerdict::kPassed);
  EXPECT_TRUE(Fails(CompareCosts(two, one, {{}}), StatusCode::kFailedPrecondition, "'print'"));
  EXPECT_EQ(VerdictOf(Ok(CompareCostsWith(two, one, {.gates = {{}}, .removed = {"print"}})).gates),
            GateVerdict::kPassed);
}

TEST(Verdict, LooseFilesOfFewerProcessesCannotPass) {
  const auto file = [](int pid) {
    return OwnBytes(Cat("pid: ", pid, "\nevents: Ir\nfn=f\n1 5\ntotals: 5\n"), Cat(pid));
  };
  const CostProfile both = Ok(ReadCallgrind({file(1), file(2)}));
  EXPECT_EQ(VerdictOf(Ok(CompareCosts(both, Ok(ReadCallgrind({file(3)})), {{}})).gates),
            GateVerdict::kInconclusive);
}

TEST(Verdict, RunsThatCountedOtherCodeDoNotCompare) {
  const CostProfile whole = Counts({1000});
  CostProfile other = whole;
  other.run->flags = {"-q", "--dump-before=fork"};
  EXPECT_EQ(VerdictOf(Ok(CompareCosts(whole, other, {{}})).gates), GateVerdict::kPassed);
  other.run->flags = {"--trace-children-skip=*/git"};
  EXPECT_TRUE(Fails(CompareCosts(whole, other, {{}}), StatusCode::kFailedPrecondition, "*/git"));
}

}  // namespace
}  // namespace perfkit::test
