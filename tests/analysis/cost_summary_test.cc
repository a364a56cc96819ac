#include "perfkit/analysis/cost_summary.h"

#include <map>
#include <random>

#include "base/text/text.h"
#include "perfkit/analysis/cost_tree.h"
#include "perfkit/base/table_writer.h"
#include "support/costs.h"

namespace perfkit {
namespace {

using test::Ok;
using test::ReadCosts;
using testing::ElementsAre;
using testing::Pair;
using Counts = std::map<std::string, uint64_t>;

// Plays a random program, and writes its profile as Callgrind would beside the true costs.
class Simulation {
 public:
  Simulation(uint32_t seed, bool marks_recursion) : random_(seed), marks_(marks_recursion) {
    total = Call("main", 0);
  }

  std::string File() const {
    std::string text = "events: Ir\n";
    for (const auto& [name, lines] : lines_) text += Cat("fn=", name, "\n", lines);
    return Cat(text, "totals: ", total, "\n");
  }

  uint64_t total = 0;
  Counts self;
  Counts inclusive;

 private:
  std::string Spelling(const std::string& name) {
    return marks_ && active_[name] > 0 ? name + "'2" : name;
  }

  uint64_t Call(const std::string& name, int depth) {
    std::string& lines = lines_[Spelling(name)];
    ++active_[name];
    uint64_t cost = 1 + random_() % 50;
    self[name] += cost;
    lines += Cat("1 ", cost, "\n");
    for (auto calls = depth < 6 ? 1 + random_() % 2 : 0; calls > 0; --calls) {
      const std::string callee = Cat("f", random_() % 7);
      const std::string spelling = Spelling(callee);
      const uint64_t inner = Call(callee, depth + 1);
      lines += Cat("cfn=", spelling, "\ncalls=1 1\n1 ", inner, "\n");
      cost += inner;
    }
    if (--active_[name] == 0) inclusive[name] += cost;
    return cost;
  }

  std::mt19937 random_;
  bool marks_;
  std::map<std::string, int> active_;
  std::map<std::string, std::string> lines_;
};

Counts Column(const CostProfile& profile, Costs CostSummary::Function::* costs) {
  Counts counts;
  const CostSummary summary = SummarizeCosts(profile);
  for (const auto& row : summary.regions.at(0).functions) counts[row.name.name] = (row.*costs)[0];
  return counts;
}

Counts Stacks(const CallTree& tree) {
  Counts counts;
  std::vector<std::string> paths;
  for (const CallTree::Node& node : tree.nodes) {
    paths.push_back(paths.empty() ? "" : Cat(paths[node.parent], "/", tree.names[node.name]));
    if (node.self > 0) counts[paths.back()] = node.self;
  }
  return counts;
}

TEST(CostSummary, RecursionIsCountedExactlyOnce) {
  for (uint32_t seed = 0; seed < 60; ++seed) {
    const Simulation program(seed, /*marks_recursion=*/true);
    const CostProfile profile = Ok(ReadCosts(program.File()));
    EXPECT_EQ(Column(profile, &CostSummary::Function::self), program.self);
    EXPECT_EQ(Column(profile, &CostSummary::Function::inclusive), program.inclusive);
  }
}

TEST(CostSummary, UnmarkedRecursionIsBoundedByItsCaller) {
  for (uint32_t seed = 0; seed < 60; ++seed) {
    const Simulation program(seed, /*marks_recursion=*/false);
    const CostProfile profile = Ok(ReadCosts(program.File()));
    for (const auto& [name, cost] : Column(profile, &CostSummary::Function::inclusive)) {
      EXPECT_GE(cost, program.inclusive.at(name));
      EXPECT_LE(cost, program.total - (name == "main" ? 0 : program.self.at("main")));
    }
  }
}

TEST(CostSummary, FoldsSuffixesButNotLifetimesOrCharacters) {
  const CostProfile profile =
      Ok(ReadCosts("events: Ir\nfn=f'main\n1 1\nfn=f'2'f'main\n1 2\nfn=g<'a, &'b T>'2\n1 4\n"
                   "fn=h<'x'>()\n1 8\ntotals: 15\n"));
  EXPECT_THAT(Column(profile, &CostSummary::Function::self),
              ElementsAre(Pair("f", 3), Pair("g<'a, &'b T>", 4), Pair("h<'x'>()", 8)));
}

TEST(CostSummary, AReportBreaksTiesByNameAndCountsTheRest) {
  const CostProfile profile =
      Ok(ReadCosts("events: Ir\nfn=d\n1 5\nfn=a\n1 1\ncfn=c\ncalls=1 1\n1 9\nfn=c\n1 9\n"
                   "fn=b\n1 5\ntotals: 20\n"));
  const auto report = [&](const CostView& view) {
    StringSink text;
    const Document document = Ok(Describe(profile, view));
    EXPECT_OK(WriteTable(std::get<Table>(document.blocks.back()), {.format = Format::kCsv}, text));
    return std::string(text.bytes());
  };
  EXPECT_THAT(report({.top = 2}), testing::ContainsRegex("\nc,9,.*\nb,5,.*\n.2 more.,6,"));
  EXPECT_THAT(report({.top = 1, .by_inclusive = true}),
              testing::ContainsRegex("\na,1,.*\n.3 more.,19,"));
}

TEST(CostSummary, ARegionHasEveryDumpSinceTheOneBefore) {
  std::string text = "pid: 1\nevents: Ir\n";
  int number = 0;
  for (const auto& [trigger, cost] :
       std::vector<std::pair<std::string, int>>{{"Client Request: Metadata: x 1", 0},
                                                {"--dump-before=fork", 1},
                                                {"Client Request: b", 2},
                                                {"Client Request: a", 4},
                                                {"Client Request: b", 8},
                                                {"Program termination", 0}}) {
    text += Cat("part: ", ++number, "\ndesc: Trigger: ", trigger, "\n\nevents: Ir\nfn=f\n1 ", cost,
                "\ntotals: ", cost, "\n");
  }
  const CostProfile profile = Ok(ReadCosts(text));
  std::vector<std::string> regions;
  for (const auto& region : SummarizeCosts(profile).regions) {
    regions.push_back(Cat(region.name, " ", region.runs, " ", region.totals[0]));
  }
  EXPECT_THAT(regions, ElementsAre("a 1 4", "b 2 11"));
  EXPECT_THAT(Stacks(Ok(EstimateCallTree(profile))),
              ElementsAre(Pair("/a/f", 4), Pair("/b/f", 11)));
}

TEST(CostSummary, EstimatesCyclesFromHitsAtEachLevel) {
  const char* counts = " 1000 200 100 10 20 30 1 2 3\n";
  const CostProfile profile = Ok(ReadCosts(
      Cat("events: Ir Dr Dw I1mr D1mr D1mw ILmr DLmr DLmw\nfn=f\n1", counts, "totals:", counts)));
  const CostSummary summary = SummarizeCosts(profile);
  EXPECT_EQ(summary.events.back(), "Cycles");
  EXPECT_EQ(summary.totals.back(), (1300U - 60) + 5 * (60 - 6) + 35 * 6);
  EXPECT_EQ(Ok(EstimateCallTree(profile, {.event = "cycles"})).InclusiveCosts()[0], 1720U);
  EXPECT_TRUE(test::Fails(ToTable(summary, {.event = "Bc"}), absl::StatusCode::kInvalidArgument,
                          "choose from Ir, Dr"));
}

TEST(CostTree, SharesACalleeAmongItsCallers) {
  const CostProfile profile = Ok(ReadCosts(
      "events: Ir\nob=/build/app\n"
      "fn=main\n1 1\ncfn=a\ncalls=1 1\n1 30\ncfn=b\ncalls=1 1\n1 10\n"
      "fn=a\ncfn=both\ncalls=1 1\n1 30\nfn=b\ncfn=both\ncalls=1 1\n1 10\n"
      "fn=both\n1 20\ncfn=0x00000f00\ncalls=2 1\n1 20\nfn=0x00000f00\n1 20\ntotals: 41\n"));
  EXPECT_THAT(
      Stacks(Ok(EstimateCallTree(profile))),
      ElementsAre(Pair("/main", 1), Pair("/main/a/both", 15), Pair("/main/a/both/0xf00 [app]", 15),
                  Pair("/main/b/both", 5), Pair("/main/b/both/0xf00 [app]", 5)));
}

TEST(CostTree, KeepsTheTotalAndEachFunctionsOwnCost) {
  for (uint32_t seed = 0; seed < 60; ++seed) {
    const Simulation program(seed, seed % 2 == 0);
    const CallTree tree = Ok(EstimateCallTree(Ok(ReadCosts(program.File()))));
    EXPECT_EQ(tree.InclusiveCosts()[0], program.total);
    std::map<std::string, double> costs;
    std::map<std::string, double> roundings;
    for (const CallTree::Node& node : tree.nodes) {
      costs[tree.names[node.name]] += static_cast<double>(node.self);
      roundings[tree.names[node.name]] += 2;
    }
    for (const auto& [name, cost] : program.self) {
      EXPECT_NEAR(costs[name], static_cast<double>(cost), roundings[name]) << seed << name;
    }
  }
}

TEST(CostTree, StaysSmallWhereStacksDoubleAtEachLevel) {
  constexpr uint64_t kHalf = uint64_t{1} << 60;
  constexpr int kLevels = 5000;
  std::string text = "events: Ir\n";
  for (int level = 0; level < kLevels; ++level) {
    for (const char* side : {"a", "b"}) {
      text += Cat("fn=", side, level, "\ncfn=a", level + 1, "\ncalls=1 1\n1 ", kHalf / 2, "\ncfn=b",
                  level + 1, "\ncalls=1 1\n1 ", kHalf / 2, "\n");
    }
  }
  text += Cat("fn=a", kLevels, "\n1 ", kHalf, "\nfn=b", kLevels, "\n1 ", kHalf,
              "\ntotals: ", 2 * kHalf, "\n");
  const CallTree tree = Ok(EstimateCallTree(Ok(ReadCosts(text)), {.max_nodes = 500}));
  EXPECT_LT(tree.nodes.size(), 510U);
  EXPECT_EQ(tree.InclusiveCosts()[0], 2 * kHalf);
  EXPECT_THAT(tree.names, testing::Contains("(further calls)"));
}

}  // namespace
}  // namespace perfkit
