#include "analysis/compare/build_comparability.h"

#include "base/text/text.h"
#include "support/status.h"

namespace perfkit::test {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;
using Names = std::vector<std::string>;

CrateRun Compiled(const std::string& name, Names dependencies = {}, const std::string& role = "") {
  const Crate crate{name, "1.0.0", role};
  return {.crate = crate,
          .label = crate.Label(),
          .sections = {{"Linker", 1}},
          .dependencies = std::move(dependencies),
          .costly_events = Names()};
}

Summary Build(std::vector<CrateRun> crates) {
  return {.event_count = 1, .crates = std::move(crates)};
}

Names Codes(const std::vector<Summary>& base, const std::vector<Summary>& change,
            const Names& removed = {}) {
  Names codes;
  for (const Diagnostic& each : ReasonsForDoubt(base, change, removed)) codes.push_back(each.code);
  return codes;
}

const CrateRun kApp = Compiled("app", {"log", "serde"}, "bin");
const CrateRun kLog = Compiled("log");
const CrateRun kSerde = Compiled("serde", {"derive"});
const CrateRun kScript = Compiled("serde", {"cc"}, "build script");
const Summary kWhole =
    Build({kApp, kLog, kSerde, kScript, Compiled("cc"), Compiled("derive", {}, "proc-macro")});

TEST(BuildComparability, ADependencyMayComeOrGoWithAllThatItNeeds) {
  for (const Summary& lean :
       {Build({Compiled("app", {"log"}, "bin"), kLog}), Build({Compiled("app", {}, "bin")})}) {
    EXPECT_THAT(Codes({kWhole}, {lean}), IsEmpty());
    EXPECT_THAT(Codes({lean}, {kWhole}), IsEmpty());
  }
}

TEST(BuildComparability, ACrateThatIsStillLinkedIsMissing) {
  Summary without_log = kWhole;
  std::erase(without_log.crates, kLog);
  for (const Summary& warm : {Build({kApp}), without_log}) {
    EXPECT_THAT(Codes({kWhole}, {warm}), ElementsAre("missing_crates"));
    EXPECT_THAT(Codes({warm}, {kWhole}), ElementsAre("missing_crates"));
    EXPECT_THAT(Codes({warm}, {warm}), IsEmpty());
  }
}

TEST(BuildComparability, ABuildScriptMayComeButNotGoFromOneVersion) {
  const Summary plain = Build({kApp});
  const Summary scripted = Build({kApp, Compiled("app", {}, "build script")});
  EXPECT_THAT(Codes({plain}, {scripted}), IsEmpty());
  EXPECT_THAT(Codes({scripted}, {plain}), ElementsAre("missing_crates"));
  EXPECT_THAT(Codes({plain}, {Build({scripted.crates[1]})}), ElementsAre("missing_crates"));
  Summary updated = plain;
  updated.crates[0].crate.version = "2.0.0";
  EXPECT_THAT(Codes({scripted}, {updated}), IsEmpty());
}

TEST(BuildComparability, ATargetMayComeButNotGoUnannounced) {
  Summary more = kWhole;
  more.crates.insert(more.crates.end(), {Compiled("my_tool", {"clap"}, "bin"), Compiled("clap")});
  EXPECT_THAT(Codes({kWhole}, {more}), IsEmpty());
  EXPECT_THAT(Codes({more}, {kWhole}), ElementsAre("missing_crates"));
  EXPECT_THAT(Codes({more}, {kWhole}, {"my-tool"}), IsEmpty());
  EXPECT_THAT(Codes({Build({kLog})}, {kWhole}), ElementsAre("missing_crates"));
}

TEST(BuildComparability, WithoutCommandLinesMostCratesMustBeThere) {
  const auto first = [](int count) {
    Summary build = Build({});
    for (int i = 0; i < count; ++i) build.crates.push_back(Compiled(Cat("crate", i)));
    return build;
  };
  EXPECT_THAT(Codes({first(34)}, {first(33)}), IsEmpty());
  EXPECT_THAT(Codes({first(34)}, {first(17)}), ElementsAre("missing_crates"));
  EXPECT_THAT(Codes({first(1)}, {first(34)}), ElementsAre("missing_crates"));
}

TEST(BuildComparability, RunsOfOneSideHoldTheSameCrates) {
  const Summary lean = Build({Compiled("app", {"log"}, "bin"), kLog});
  EXPECT_THAT(Codes({kWhole}, {kWhole, kWhole, lean}), ElementsAre("missing_crates"));
  EXPECT_THAT(Codes({lean, kWhole}, {kWhole}), ElementsAre("missing_crates"));
}

TEST(BuildComparability, ACrateThatFailedIsUnfinished) {
  Summary failed = kWhole;
  failed.crates[0].sections.clear();
  EXPECT_THAT(Codes({kWhole}, {failed}), ElementsAre("unfinished_profile"));
  EXPECT_THAT(Codes({failed}, {kWhole}), ElementsAre("unfinished_profile"));
  EXPECT_THAT(Codes({failed}, {failed}), IsEmpty());
  failed.crates[0].crate.version = "2.0.0";
  EXPECT_THAT(Codes({Build({kApp})}, {Build({failed.crates[0]})}),
              ElementsAre("unfinished_profile"));
}

TEST(BuildComparability, ABaselineWithoutCommandLinesShowsItsEventsByItsRows) {
  Summary saved = Build({kLog});
  saved.crates[0].costly_events.reset();
  Summary with_items = Build({kLog});
  with_items.crates[0].costly_events = {"args", "llvm"};
  with_items.rows = {{.label = "LLVM_module_optimize"}, {.label = "AlwaysInlinerPass"}};
  EXPECT_THAT(Codes({saved}, {with_items}), IsEmpty());
  EXPECT_THAT(Codes({Summary()}, {with_items}), IsEmpty());
  saved.rows = {{.label = "LLVM_module_optimize"}};
  EXPECT_THAT(Codes({saved}, {Build({kLog})}), IsEmpty());
  EXPECT_THAT(Codes({saved}, {with_items}), ElementsAre("unlike_counting"));
}

TEST(BuildComparability, AnIncrementalCacheOnOneSideCastsDoubt) {
  Summary warm = Build({kLog});
  warm.rows = {{.label = "typeck", .incremental_load_time = 1}};
  EXPECT_THAT(Codes({Build({kLog})}, {warm}), ElementsAre("not_comparable"));
  EXPECT_THAT(Codes({warm}, {warm}), IsEmpty());
}

}  // namespace
}  // namespace perfkit::test
