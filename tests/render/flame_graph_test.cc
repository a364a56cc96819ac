#include "perfkit/render/flame_graph.h"

#include <map>

#include "render/fixtures.h"
#include "render/flame_frames.h"

namespace perfkit::test {
namespace {

using testing::HasSubstr;
using testing::Not;

std::string Svg(const CallTree& tree, const FlameGraphOptions& options = {}) {
  StringSink sink;
  EXPECT_OK(WriteFlameGraph(tree, options, sink));
  return sink.Take();
}

std::map<std::string, uint32_t> Colours(const FlameFrames& graph) {
  std::map<std::string, uint32_t> colours;
  for (const FlameFrames::Frame& frame : graph.frames) {
    colours[graph.names[frame.name]] = frame.colour;
  }
  return colours;
}

TEST(FlameGraph, StillPicturePlacesFramesByCostInOrderOfName) {
  const std::string svg = Svg(TreeOf({{{"b", "c"}, 500}, {{"a"}, 250}, {{}, 250}}));
  EXPECT_THAT(svg, HasSubstr("Time: 1.00 µs (1,000 ns)"));
  EXPECT_THAT(svg, HasSubstr(R"(a (250 ns, 25.00% of all)</title><rect x="12.0" y="18" )"
                             R"(width="294.0")"));
  EXPECT_THAT(svg, HasSubstr(R"(c (500 ns, 50.00% of all)</title><rect x="306.0" y="36" )"
                             R"(width="588.0")"));
}

TEST(FlameGraph, LabelsAreCutBetweenCharacters) {
  const std::string svg = Svg(TreeOf({{{"éééééééééé"}, 40}, {{"漢漢漢漢漢"}, 40}, {{}, 1096}}));
  EXPECT_THAT(svg, HasSubstr(">éééé…</text>"));
  EXPECT_THAT(svg, HasSubstr(">漢漢…</text>"));
}

TEST(FlameGraph, CountsAreNotShownAsTime) {
  const std::string svg = Svg(TreeOf({{{"a"}, 5'000}}, {"instructions"}));
  EXPECT_THAT(svg, HasSubstr("<title>a (5,000 instructions, "));
  EXPECT_THAT(svg, Not(HasSubstr("5.00 µs")));
}

TEST(FlameGraph, UsersTextStaysText) {
  const std::string svg = Svg(TreeOf({{{kHostileText}, 1}}, {std::string(kHostileText)}),
                              {.title = std::string(kHostileText)});
  EXPECT_THAT(svg, Not(HasSubstr("<b>")));
  EXPECT_EQ(DataOf(svg)["names"].Items()[1].Text(), kHostileText);
}

TEST(FlameGraph, AnEmptyTreeIsOneFrame) {
  EXPECT_THAT(Svg(TreeOf({})), HasSubstr("<title>root (0 ns, 100.00% of all)"));
}

TEST(FlameGraph, ANameKeepsItsColourInAnyTree) {
  const auto first = Colours(PlainFrames(TreeOf({{{"typeck"}, 1}, {{"link"}, 1}}), {10}));
  const auto second = Colours(PlainFrames(TreeOf({{{"x", "link", "typeck"}, 9}}), {10}));
  EXPECT_EQ(first.at("typeck"), second.at("typeck"));
  EXPECT_EQ(first.at("link"), second.at("link"));
  EXPECT_NE(first.at("typeck"), first.at("link"));
}

TEST(FlameGraph, ChangeDecidesTheColour) {
  const CallTree base =
      TreeOf({{{"gone"}, 100}, {{"less"}, 100}, {{"same"}, 1000}, {{"more"}, 100}, {{"nil"}, 0}});
  const CallTree change =
      TreeOf({{{"new"}, 1}, {{"more"}, 101}, {{"same"}, 1009}, {{"less"}, 85}, {{"nil"}, 0}});
  const std::map<std::string, uint32_t> expected = {
      {"gone", 0}, {"less", 1}, {"root", 2}, {"same", 4}, {"nil", 4}, {"more", 5}, {"new", 8}};
  EXPECT_EQ(Colours(DifferentialFrames(base, change, {100})), expected);
}

TEST(FlameGraph, RandomTreesKeepTheirTotalsHoweverFewFramesAreKept) {
  std::mt19937 random(5);
  for (size_t round = 0; round < 30; ++round) {
    const CallTree base = RandomTree(random, 80);
    const CallTree change = RandomTree(random, 80);
    const size_t most = 1 + (random() % 80);
    const FlameFrames graph = DifferentialFrames(base, change, {most});
    EXPECT_EQ(graph.frames.size(), most);
    EXPECT_EQ(graph.frames[0].base.total, base.InclusiveCosts()[0]);
    EXPECT_EQ(graph.frames[0].cost.total, change.InclusiveCosts()[0]);
  }
}

TEST(FlameGraph, AVeryDeepTreeStaysSmall) {
  CallTree tree{.names = {"f"}, .nodes = {{}}};
  for (uint32_t parent = 0; parent < 100'000; ++parent) tree.nodes.push_back({parent, 0, 1});
  const std::string svg = Svg(tree, {.max_frames = 1'000});
  EXPECT_THAT(svg, HasSubstr("99,001 small frames left out"));
  EXPECT_LT(svg.size(), 100'000);
}

TEST(FlameGraph, RefusesWhatMakesNoSense) {
  StringSink sink;
  EXPECT_TRUE(Fails(WriteDifferentialFlameGraph(TreeOf({}, {"Ir"}), TreeOf({}), {}, sink),
                    absl::StatusCode::kFailedPrecondition, "Ir", "wall time"));
  EXPECT_TRUE(Fails(WriteDifferentialFlameGraph({}, TreeOf({}), {}, sink),
                    absl::StatusCode::kInvalidArgument, "no root"));
  EXPECT_TRUE(Fails(WriteFlameGraph(TreeOf({}), {.max_frames = 0}, sink),
                    absl::StatusCode::kInvalidArgument, "max_frames"));
  EXPECT_EQ(sink.bytes(), "");
}

}  // namespace
}  // namespace perfkit::test
