#include <algorithm>

#include "analysis/costs/pairing.h"
#include "analysis/costs/symbols.h"
#include "base/text/text.h"
#include "support/status.h"

namespace perfkit::costs {
namespace {

using Functions = std::vector<CostSummary::Function>;

// A function's `calls` tells which it is meant to be.
size_t RightPairs(const Functions& base, const Functions& change) {
  return std::ranges::count_if(PairFunctions(base, change), [](const FunctionPair& pair) {
    return pair.base != nullptr && pair.change != nullptr && pair.base->calls == pair.change->calls;
  });
}

TEST(CostPairing, KnowsWhatCompilersAddToAName) {
  EXPECT_EQ(WithoutBuildMarks("hot.llvm.123"), "hot");
  EXPECT_EQ(WithoutBuildMarks("hot.__uniq.9.llvm.123.cold"), "hot.cold");
  EXPECT_EQ(WithoutBuildMarks("a::f(int) [clone .llvm.5] [clone .cold]"),
            "a::f(int) [clone .cold]");
  EXPECT_EQ(WithoutBuildMarks("app::f::h0123456789abcdef.llvm.7"), "app::f");
  for (const char* name : {"app.llvm.build", "f.isra.0", "app::hexadecimal_digit"}) {
    EXPECT_EQ(WithoutBuildMarks(name), name);
  }
  EXPECT_EQ(WithoutCloneMarks("f.constprop.0.isra.1.lto_priv.2"), "f");
}

TEST(CostPairing, ThePlaceDecidesBeforeAMarkDoes) {
  const Functions base = {{{"app", "a.c", "f.lto_priv.0"}, 1},
                          {{"app", "b.c", "f.lto_priv.1"}, 2},
                          {{"app", "a.c", "g.llvm.1"}, 3},
                          {{"app", "a.c", "g.llvm.2"}, 4},
                          {{"app", "a.c", "h"}, 5},
                          {{"app", "a.c", "k.isra.0"}, 6}};
  const Functions change = {{{"app", "a.c", "f.lto_priv.1"}, 1},
                            {{"app", "b.c", "f.lto_priv.0"}, 2},
                            {{"app", "a.c", "g.llvm.9"}, 3},
                            {{"app", "a.c", "g.llvm.2"}, 4},
                            {{"app", "a.c", "h.constprop.0"}, 7},
                            {{"app", "a.c", "h"}, 5},
                            {{"app", "a.c", "k"}, 6}};
  EXPECT_EQ(RightPairs(base, change), 6U);
  EXPECT_EQ(PairFunctions(base, change).size(), 7U);
}

TEST(CostPairing, PairsManyNamesakesFromTwoFolders) {
  constexpr uint64_t kCount = 3000;
  const auto built_in = [](const char* folder) {
    Functions functions;
    for (uint64_t i = 0; i < kCount; ++i) {
      const std::string name = i % 2 == 0 ? "init" : Cat("f", i / 6);
      functions.push_back({{Cat(folder, "/app"), Cat(folder, "/src/", i, "/mod.c"), name}, i});
    }
    return functions;
  };
  EXPECT_EQ(RightPairs(built_in("/ci/base"), built_in("/home/me/change")), kCount);
}

}  // namespace
}  // namespace perfkit::costs
