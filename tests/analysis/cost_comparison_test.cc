#include "perfkit/analysis/cost_comparison.h"

#include "base/text/text.h"
#include "support/costs.h"

namespace perfkit {
namespace {

using absl::StatusCode;
using test::Fails;
using test::HasCode;
using test::Ok;
using testing::ElementsAre;
using testing::HasSubstr;
using Kind = CostGate::Kind;

struct Row {
  FunctionName name;
  uint64_t cost;
};

std::string Part(const std::vector<Row>& rows, const std::string& region = "") {
  std::string text = region.empty() ? "" : Cat("desc: Trigger: Client Request: ", region, "\n");
  text += "events: Ir sysTime\n";
  uint64_t total = 0;
  for (const auto& [name, cost] : rows) {
    text += Cat("ob=", name.object, "\nfl=", name.file, "\nfn=", name.name, "\n1 ", cost, "\n");
    total += cost;
  }
  return Cat(text, "totals: ", total, "\n");
}

std::string Costing(uint64_t cost, const std::string& region = "") {
  return Part({{{"app", "a.c", "f"}, cost}}, region);
}

CostProfile Read(const std::string& parts) { return Ok(test::ReadCosts("version: 1\n" + parts)); }

std::vector<std::string> Moved(const std::vector<Row>& base, const std::vector<Row>& change) {
  std::vector<std::string> moved;
  const auto shown = [](const std::optional<Costs>& side) { return side ? Cat((*side)[0]) : "-"; };
  const CostComparison comparison = Ok(CompareCosts(Read(Part(base)), Read(Part(change))));
  for (const auto& function : comparison.regions.at(0).functions) {
    moved.push_back(
        Cat(function.name.name, " ", shown(function.self.base), " ", shown(function.self.change)));
  }
  return moved;
}

bool Trips(uint64_t base, uint64_t change, const char* gate, Kind kind) {
  return Ok(CompareCosts(Read(Costing(base)), Read(Costing(change)),
                         {Ok(CostGate::Parse(gate, kind))}))
      .tripped();
}

TEST(CostComparison, PairsFunctionsAcrossBuildFolders) {
  const auto build = [](const std::string& folder, uint64_t extra) {
    return std::vector<Row>{{{folder + "/app", folder + "/x/mod.c", "init"}, 10},
                            {{folder + "/app", folder + "/y/mod.c", "init"}, 20 + extra},
                            {{folder + "/lib.so", folder + "/x/mod.c", "init"}, 30},
                            {{"/lib/libc.so", "???", "strlen"}, 40},
                            {{"/lib/ld.so", "???", "strlen"}, 50 + 2 * extra}};
  };
  EXPECT_THAT(Moved(build("/old", 0), build("/ci/job/7/new", 1)),
              ElementsAre("strlen 50 52", "init 20 21"));
}

TEST(CostComparison, FollowsRenamedProgramsAndShiftedAddresses) {
  EXPECT_THAT(Moved({{{"/b/old", "old.c", "f"}, 5},
                     {{"/b/old", "old.c", "gone"}, 9},
                     {{"/b/old", "???", "0x10"}, 7}},
                    {{{"/b/new", "new.c", "f"}, 6},
                     {{"/b/new", "new.c", "come"}, 3},
                     {{"/b/new", "???", "0x20"}, 7}}),
              ElementsAre("gone 9 -", "come - 3", "f 5 6"));
}

TEST(CostComparison, GatesTripOnlyAboveTheirLimit) {
  EXPECT_FALSE(Trips(1000, 1010, "1", Kind::kPercent));
  EXPECT_FALSE(Trips(100, 107, "7", Kind::kPercent));  // Dividing first would round past it.
  EXPECT_FALSE(Trips(10000, 10057, "0.57", Kind::kPercent));
  EXPECT_TRUE(Trips(1000, 1011, "ir = 1%", Kind::kPercent));
  EXPECT_FALSE(Trips(1000, 10, "0", Kind::kPercent));
  EXPECT_FALSE(Trips(1000, 3000, "Ir=2k", Kind::kCount));
  EXPECT_TRUE(Trips(1000, 3001, "2000", Kind::kCount));
  for (const char* text : {"", "Ir=", "-1", "nan", "inf", "1,5"}) {
    EXPECT_TRUE(Fails(CostGate::Parse(text, Kind::kPercent), StatusCode::kInvalidArgument)) << text;
  }
}

TEST(CostComparison, OneRegionTripsThoughTheTotalFalls) {
  const CostComparison comparison =
      Ok(CompareCosts(Read(Costing(100, "a|b") + Costing(1000, "c") + Costing(5, "old")),
                      Read(Costing(500, "c") + Costing(110, "a|b")), {{.limit = 5}}));
  EXPECT_TRUE(comparison.tripped());
  EXPECT_EQ(comparison.totals.base->front(), 1100U);
  StringSink markdown;
  ASSERT_OK(WriteDocument(Ok(Describe(comparison)), {.format = Format::kMarkdown}, markdown));
  EXPECT_THAT(markdown.bytes(), HasSubstr("Ir in a\\|b rose by 10 (10.00%), and may rise by 5%"));
  EXPECT_THAT(markdown.bytes(), HasSubstr("only the base has the region 'old'"));
}

TEST(CostComparison, AGateThatCouldNotTripIsAnError) {
  const CostProfile base = Read(Costing(1));
  CostProfile partial = base;
  partial.is_partial = true;
  EXPECT_TRUE(Fails(CompareCosts(base, base, {{"Dr"}}), StatusCode::kInvalidArgument, "no event"));
  EXPECT_TRUE(
      Fails(CompareCosts(base, base, {{"sysTime"}}), StatusCode::kInvalidArgument, "never"));
  EXPECT_TRUE(Fails(CompareCosts(base, partial, {{}}), StatusCode::kFailedPrecondition, "missing"));
  EXPECT_TRUE(Fails(CompareCosts(base, Read(Costing(0))), StatusCode::kFailedPrecondition, "zero"));
  EXPECT_TRUE(Fails(CompareCosts(base, Read(Costing(1, "a")), {{}}),
                    StatusCode::kFailedPrecondition, "share no region"));
}

TEST(CostComparison, WarnsOfEachDifferenceInHowTheSidesRan) {
  CostProfile base = Read(Costing(1));
  base.run = RunRecord{.command = {"/old/app", "/old/input"}};
  const auto doubts = [&](const RunRecord& record) {
    CostProfile change = base;
    change.run = record;
    return Ok(CompareCosts(base, change)).diagnostics;
  };
  const std::vector<std::string> command = {"/new/app", "/new/input"};
  EXPECT_THAT(doubts({command}), testing::IsEmpty());
  for (const RunRecord& record : std::vector<RunRecord>{{.command = {"app", "other"}},
                                                        {.command = command, .valgrind = "v"},
                                                        {.command = command, .flags = {"-v"}},
                                                        {.command = command, .variables = {"V"}},
                                                        {.command = command, .cpu = "v"},
                                                        {.command = command, .libc = "v"}}) {
    EXPECT_TRUE(HasCode(doubts(record), "not_comparable"));
  }
  EXPECT_TRUE(
      HasCode(Ok(CompareCosts(base, Read("creator: callgrind-9\n" + Costing(1)))).diagnostics,
              "not_comparable"));
}

}  // namespace
}  // namespace perfkit
