#include <algorithm>
#include <random>
#include <vector>

#include "analysis/graph/critical_path.h"
#include "analysis/graph/edits.h"
#include "analysis/graph/replay.h"
#include "support/status.h"

namespace perfkit::test {
namespace {

using testing::DoubleNear;
using testing::ElementsAre;
using Step = BuildGraph::Step;
using Need = RecordedStep::Need;

Step Serial(double time, std::vector<Need> needs = {}, double release = 1) {
  return {.needs = std::move(needs),
          .wall_time = time,
          .serial_time = time,
          .serial_cpu = time,
          .release = release};
}

BuildGraph GraphOfSteps(std::vector<Step> steps) {
  BuildGraph graph{.steps = std::move(steps)};
  RankByDependents(graph);
  for (Step& step : graph.steps) step.is_goal = step.priority == 0;
  return graph;
}

std::vector<size_t> StepsOn(const CriticalPath& path) {
  std::vector<size_t> steps;
  steps.reserve(path.links.size());
  for (const CriticalPath::Link& link : path.links) steps.push_back(link.step);
  return steps;
}

std::vector<size_t> Running(const BuildGraph& graph) { return RoundsOf(graph).front(); }

TEST(Replay, StartsTheStepWithTheMostDependentsFirst) {
  const BuildGraph graph = GraphOfSteps({Serial(10), Serial(10), Serial(10), Serial(10, {{2}})});
  EXPECT_EQ(Replay(graph, 1), 40);
  EXPECT_EQ(Replay(graph, 2), 20);  // In their order, it would be 30.
}

TEST(Replay, ALinkWaitsForTheEndOfWhatWasReleasedEarly) {
  const BuildGraph graph =
      GraphOfSteps({Serial(100, {}, 0.1), Serial(20, {{0, true}}), Serial(5, {{1}})});
  EXPECT_EQ(Replay(graph, 2), 105);
  const CriticalPath path = FindCriticalPath(graph);
  EXPECT_THAT(StepsOn(path), ElementsAre(0, 2));
  EXPECT_THAT(path.slack, ElementsAre(0, 70, 0));
}

TEST(Replay, APathGoesThroughAnEarlyRelease) {
  const BuildGraph graph = GraphOfSteps({Serial(40, {}, 0.25), Serial(50, {{0, true}}), Serial(1)});
  const CriticalPath path = FindCriticalPath(graph);
  EXPECT_THAT(StepsOn(path), ElementsAre(0, 1));
  EXPECT_EQ(path.links[0].time, 10);
  EXPECT_THAT(path.slack, ElementsAre(0, 0, 59));
}

TEST(Replay, SpareCoresGoToParallelWorkUpToItsWidth) {
  Step wide = Serial(10);
  wide.parallel_time = 60;
  wide.width = 3;
  EXPECT_EQ(Replay(GraphOfSteps({wide}), 1), 70);
  EXPECT_EQ(Replay(GraphOfSteps({wide}), 2), 40);
  EXPECT_EQ(Replay(GraphOfSteps({wide}), 64), 30);
  EXPECT_EQ(Replay(GraphOfSteps({wide, Serial(30)}), 2), 50);
  wide.unshared = 0.5;
  EXPECT_EQ(Replay(GraphOfSteps({wide}), 64), 50);
}

TEST(Replay, RoundsFollowOneAnother) {
  BuildGraph graph = GraphOfSteps({Serial(10), Serial(20), Serial(30, {{0}})});
  graph.steps[2].round = 1;
  graph.fixed_time = 1;
  EXPECT_EQ(Replay(graph, 8), 51);
  EXPECT_THAT(StepsOn(FindCriticalPath(graph)), ElementsAre(1, 2));
}

TEST(GraphEdits, ACutDropsOnlyWhatNothingElseNeeds) {
  const BuildGraph graph =
      GraphOfSteps({Serial(1), Serial(1), Serial(1, {{0}, {1}}), Serial(1, {{1}, {2}})});
  EXPECT_THAT(Running(WithoutNeeds(graph, [](size_t, const Need& need) { return need.step == 2; })),
              ElementsAre(1, 3));
  EXPECT_THAT(Running(OnlyDependentsOf(graph, {0})), ElementsAre(0, 2, 3));
}

TEST(GraphEdits, ShorteningNeverLeavesLessThanNothing) {
  Step step = Serial(10);
  step.parallel_time = step.parallel_cpu = 20;
  Shorten(step, {.serial_time = 14, .serial_cpu = 14, .parallel_cpu = 2});
  EXPECT_THAT(step.serial_time, DoubleNear(0, 1e-9));
  EXPECT_THAT(step.parallel_time, DoubleNear(14, 1e-9));
  Shorten(step, {.parallel_cpu = 99});
  EXPECT_EQ(step.cpu_time(), 0);
}

BuildGraph RandomGraph(std::mt19937& random) {
  std::vector<Step> steps;
  for (size_t index = 0, count = 1 + (random() % 150); index < count; ++index) {
    Step step =
        Serial(static_cast<double>(random() % 100), {}, static_cast<double>(random() % 5) / 4);
    for (size_t needs = index == 0 ? 0 : random() % 4; needs > 0; --needs)
      step.needs.push_back({random() % index, random() % 2 == 0});
    steps.push_back(std::move(step));
  }
  return GraphOfSteps(std::move(steps));
}

double LengthOf(const BuildGraph& graph) {
  double length = 0;
  for (const CriticalPath::Link& link : FindCriticalPath(graph).links) length += link.time;
  return length;
}

TEST(Replay, AgreesWithTheBoundsOfSchedulingOnRandomGraphs) {
  constexpr double kRounding = 1e-6;
  for (uint32_t seed = 0; seed < 100; ++seed) {
    SCOPED_TRACE(seed);
    std::mt19937 random(seed);
    BuildGraph graph = RandomGraph(random);
    const double work = CpuTimeOf(graph);
    const double path = LengthOf(graph);
    EXPECT_NEAR(Replay(graph, 1), work, kRounding);
    EXPECT_NEAR(Replay(graph, graph.steps.size()), path, kRounding);
    EXPECT_GE(Replay(graph, 3) + kRounding, std::max(work / 3, path));
    EXPECT_LE(Replay(graph, 3) - kRounding, (work / 3) + path);

    const size_t step = random() % graph.steps.size();
    EXPECT_EQ(graph.steps[step].priority + 1, Running(OnlyDependentsOf(graph, {step})).size());
    // Its slack is the longest that it can be put off for nothing.
    Step& late = graph.steps[step];
    const double delay = *FindCriticalPath(graph).slack[step] + 8;
    late.release = ((late.release * late.serial_time) + delay) / (late.serial_time + delay);
    late.wall_time = late.serial_time += delay;
    EXPECT_NEAR(LengthOf(graph), path + 8, kRounding);
  }
}

}  // namespace
}  // namespace perfkit::test
