#include "perfkit/render/folded.h"

#include <algorithm>
#include <set>

#include "absl/strings/str_split.h"
#include "base/text/text.h"
#include "perfkit/analysis/call_tree.h"
#include "render/fixtures.h"

namespace perfkit::test {
namespace {

std::string Folded(const CallTree& tree, const FoldedOptions& options = {}) {
  StringSink sink;
  EXPECT_OK(WriteFoldedStacks(tree, options, sink));
  return sink.Take();
}

TEST(Folded, KeepsLinesOfZero) {
  EXPECT_EQ(Folded(Ok(BuildCallTree(MakeProfile(InnerAndOuter)))),
            "rustc 0\nrustc;outer 70\nrustc;outer;inner 30\n");
}

TEST(Folded, MakesSeparatorsSafeAndMergesWhatThenLooksAlike) {
  EXPECT_EQ(Folded(TreeOf({{{"[u8; 4]"}, 1}, {{"[u8: 4]"}, 2}, {{"a\tb\r\nc"}, 4}})),
            "root 0\nroot;[u8: 4] 3\nroot;a b  c 4\n");
}

TEST(Folded, AddsDroppedStacksToTheirCallers) {
  const CallTree tree = TreeOf({{{"a", "big"}, 50}, {{"a", "small", "x"}, 3}, {{"b"}, 1}});
  EXPECT_EQ(Folded(tree, {.max_stacks = 3}), "root 1\nroot;a 3\nroot;a;big 50\n");
}

TEST(Folded, RandomTreesGiveSortedDistinctLinesThatAddUp) {
  std::mt19937 random(3);
  for (size_t round = 0; round < 40; ++round) {
    const CallTree tree = RandomTree(random, 100);
    const size_t most = 1 + (random() % 120);
    const std::vector<std::string> lines =
        absl::StrSplit(Folded(tree, {.max_stacks = most}), '\n', absl::SkipEmpty());
    uint64_t sum = 0;
    std::set<std::string> stacks;
    for (const std::string& line : lines) {
      stacks.insert(line.substr(0, line.rfind(' ')));
      sum += ParseNumber<uint64_t>(line.substr(line.rfind(' ') + 1)).value();
    }
    EXPECT_TRUE(std::ranges::is_sorted(lines));
    EXPECT_EQ(stacks.size(), lines.size());
    EXPECT_LE(lines.size(), most);
    EXPECT_EQ(sum, tree.InclusiveCosts()[0]);
  }
}

TEST(Folded, RefusesWhatMakesNoSense) {
  constexpr auto kCode = absl::StatusCode::kInvalidArgument;
  StringSink sink;
  EXPECT_TRUE(Fails(WriteFoldedStacks({}, {}, sink), kCode, "no root"));
  EXPECT_TRUE(Fails(WriteFoldedStacks({.nodes = {{}}}, {}, sink), kCode, "node 0", "no name"));
  EXPECT_TRUE(Fails(WriteFoldedStacks({.names = {"a"}, .nodes = {{}, {.parent = 1}}}, {}, sink),
                    kCode, "node 1", "parent"));
  EXPECT_TRUE(Fails(WriteFoldedStacks(TreeOf({}), {.max_stacks = 0}, sink), kCode, "max_stacks"));
}

TEST(Folded, StopsWhenCancelledOrTheSinkFails) {
  FullDisk full;
  EXPECT_TRUE(Fails(WriteFoldedStacks(TreeOf({}), {}, full), absl::StatusCode::kResourceExhausted));
  EXPECT_TRUE(Fails(WriteFoldedStacks(TreeOf({}), {.monitor = Cancelled()}, full),
                    absl::StatusCode::kCancelled));
}

}  // namespace
}  // namespace perfkit::test
