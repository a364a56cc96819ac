#include <string>
#include <utility>
#include <vector>

#include "analysis/dialects/rustc/mention.h"
#include "base/text/text.h"
#include "perfkit/analysis/summarize.h"
#include "support/profiles.h"

namespace perfkit::test {
namespace {

using testing::ElementsAre;
using Cases = std::vector<std::pair<std::string, std::string>>;

// The item, with a star for an instance, or a dash for nothing.
std::string Shown(const std::optional<ItemMention>& mention) {
  return mention ? Cat(mention->item, mention->instance.empty() || !mention->is_whole ? "" : "*")
                 : "-";
}

TEST(Mention, InQueries) {
  const Cases cases = {
      {"demo::text::{{impl}}[3]::parse::{{closure}}[1]", "demo::text::{impl#3}::parse"},
      {"DefId(0:63 ~ demo[e9fb]::text::{impl#3}::parse)", "demo::text::{impl#3}::parse"},
      {"demo::{{impl}}::new::{{constant}}", "demo::{impl#0}::new"},
      {"Item(DefId(0:9 ~ demo[e9fb]::{impl#0}::new::{closure#0}))", "demo::{impl#0}::new"},
      {"demo::_[2]::{{impl}}::serialize", "demo::_#2::{impl#0}::serialize"},
      {"DefId(0:7 ~ demo[e9fb]::_#2::{impl#0}::serialize)", "demo::_#2::{impl#0}::serialize"},
      {"demo::Error::Empty::{{constructor}}", "demo::Error::Empty"},
      {"demo::Win32::Foundation::f", "demo::Win32::Foundation::f"},
      {"demo::Pair::0", "demo::Pair"},
      {"demo::{{impl}}::'a", "demo::{impl#0}"},
      {"LocalModDefId(DefId(0:88 ~ demo[e9fb]::date))", "demo::date"},
      {"(demo::f, _)", "demo::f"},
      {"Instance { def: Item(DefId(2:1 ~ core[c1f1]::mem::swap)), args: [u8] }",
       "core::mem::swap*"},
      {"(Instance { def: DropGlue(DefId(2:3 ~ core[c1f1]::ptr::drop_in_place), Some(u8)), args: "
       "[u8] }, UsedItems)",
       "core::ptr::drop_in_place*"},
      {"Instance { def: Item(DefId(0:4 ~ demo[e9fb]::f::{closure#0})), args: [u8] }", "demo::f"},
      {"Instance { def: Item(DefId(0:4 ~ demo[e9fb]::f)), args: [T/#0] }", "demo::f"},
      {"core::fmt::Display", "-"},
      {"DefId(2:1 ~ core[c1f1]::mem::swap)", "-"},
      {"DefId(5:1 ~ demo[0a0a]::of_another_version)", "-"},
      {"DefId(0:0 ~ demo[e9fb])", "-"},
      {"CanonicalQueryInput { value: DefId(0:4 ~ demo[e9fb]::f) }", "-"},
      {"demo.e9fb0f2c525746a1-cgu.0", "-"},
      {"demo", "-"},
      {"()", "-"},
      {"", "-"},
  };
  for (const auto& [argument, item] : cases) {
    EXPECT_EQ(Shown(rustc::MentionInQuery(argument, "demo")), item) << argument;
  }
}

TEST(Mention, InLlvmPassesOfEitherMangling) {
  const Cases cases = {
      {"demo[e9fb0f2c525746a1]::date::parse", "demo::date::parse*"},
      {"core[c1f1]::ptr::drop_in_place::<alloc[fd]::vec::Vec<fn() -> u8>>",
       "core::ptr::drop_in_place*"},
      {"<u64 as demo[e9fb]::Op<u8>>::mul", "<u64 as demo::Op>::mul*"},
      {"<&mut [u8; 4] as core[c1f1]::fmt::Debug>::fmt", "<&mut [_; _] as core::fmt::Debug>::fmt*"},
      {"<alloc[fd]::vec::Vec<u8>>::push::{closure#0}", "<alloc::vec::Vec>::push"},
      {"alloc::vec::Vec<T,A>::push::h0123456789abcdef", "alloc::vec::Vec::push*"},
      {"demo::f::{{closure}}::h0123456789abcdef.llvm.77", "demo::f"},
      {"core::fmt::num::<impl core::fmt::Debug for u8>::fmt::h0123456789abcdef",
       "core::fmt::num::<impl core::fmt::Debug for u8>::fmt*"},
      {"demo.e9fb0f2c525746a1-cgu.0", "-"},
      {"llvm.assume", "-"},
      {"exported", "exported*"},
  };
  for (const auto& [argument, item] : cases) {
    EXPECT_EQ(Shown(rustc::MentionInLlvmPass(argument)), item) << argument;
  }
}

TEST(Mention, AnyPrefixOfAnArgumentIsHarmless) {
  const std::string text =
      "(Instance { def: Item(DefId(0:4 ~ demo[e9]::<&(a, [b; 2]) as c::D<e>>::{{impl}}[1]::f)), "
      "args: [] }";
  for (size_t start = 0; start < text.size(); ++start) {
    for (size_t size = 0; start + size <= text.size(); ++size) {
      const std::string piece = text.substr(start, size);
      ASSERT_NE(Shown(rustc::MentionInQuery(piece, "demo")), "") << piece;
      ASSERT_NE(Shown(rustc::MentionInLlvmPass(piece)), "") << piece;
    }
  }
}

void Work(ProfileWriter& writer) {
  const auto add = [&](const char* kind, const char* label, std::string_view argument,
                       uint64_t start, uint64_t end) {
    writer.Add(
        {.kind = kind, .label = label, .arguments = {&argument, 1}, .start = start, .end = end});
  };
  add("Query", "evaluate_obligation", "CanonicalQueryInput { }", 10, 40);
  add("Query", "type_of", "core::option::Option", 40, 50);
  add("Query", "type_of", "demo::Config", 50, 55);
  add("Query", "typeck", "demo::text::{{impl}}::parse", 0, 100);
  add("Query", "mir_borrowck", "demo::text::{{impl}}::parse::{{closure}}", 100, 120);
  add("Query", "lint_mod", "LocalModDefId(DefId(0:2 ~ demo[e9]::text))", 120, 122);
  add("Query", "typeck", "demo::text::outer::nested", 122, 125);
  add("Query", "symbol_name",
      "Instance { def: Item(DefId(0:5 ~ demo[e9]::text::{impl#0}::parse)), args: [] }", 125, 126);
  uint64_t now = 130;
  for (const char* type : {"u8", "u16", "u8"}) {
    add("Query", "symbol_name",
        Cat("Instance { def: Item(DefId(2:1 ~ core[c1]::mem::swap)), args: [", type, "] }"), now,
        now + 2);
    now += 2;
  }
  add("LLVM Pass", "GVNPass", "<demo[e9fb]::text::Parser>::parse", 200, 240);
  add("LLVM Pass", "GVNPass", "nested", 240, 241);
  add("LLVM Pass", "GVNPass", "memcpy", 241, 242);
  add("LLVM Pass", "ModulePass", "demo.e9fb-cgu.0", 190, 250);
  writer.Interval("GenericActivity", "self_profile_alloc_query_strings", 0, 300, 309);
}

std::vector<std::string> Rows(Grouping by, const std::string& cmd = "rustc --crate-name demo ") {
  const Profile profile = MakeProfile(Work, {.metadata = {.cmd = cmd}});
  const Summary summary = Ok(Summarize(profile, {.by = by}));
  EXPECT_EQ(summary.Totals().self_time, Ok(Summarize(profile)).Totals().self_time);
  std::vector<std::string> rows;
  for (const SummaryRow& row : summary.rows) {
    rows.push_back(Cat(row.label, " ", row.self_time, " x", row.instance_count));
    for (const Phase& phase : row.phases) rows.back() += Cat(" ", phase.name, "=", phase.self_time);
  }
  return rows;
}

TEST(ByItem, BlamesTheNearestItemAndAddsUp) {
  EXPECT_THAT(Rows(Grouping::kItem),
              ElementsAre("demo::text::{impl#0}::parse 173 x1 typeck=95 LLVM=40 mir_borrowck=20 "
                          "LLVM (estimated)=17",
                          "<profiler> 9 x0 self_profile_alloc_query_strings=9",
                          "core::mem::swap 6 x2 symbol_name=6", "demo::Config 5 x0 type_of=5",
                          "demo::text::outer::nested 5 x1 typeck=3 LLVM=1 LLVM (estimated)=1",
                          "demo::text 2 x0 lint_mod=2", "<unattributed> 1 x0 LLVM=1"));
}

TEST(ByItem, FindsTheCratesNameWithoutTheFlag) {
  EXPECT_EQ(Rows(Grouping::kItem, "rustc main.rs "), Rows(Grouping::kItem));
}

TEST(ByModule, UsesTheModulesThatTheProfileNames) {
  using testing::StartsWith;
  EXPECT_THAT(Rows(Grouping::kModule),
              ElementsAre(StartsWith("demo::text 180 "), StartsWith("<profiler> 9 "),
                          StartsWith("core::mem 6 "), StartsWith("demo 5 "),
                          StartsWith("<unattributed> 1 ")));
}

TEST(ByItem, SaysHowToRecordArguments) {
  EXPECT_TRUE(Fails(Summarize(MakeProfile(InnerAndOuter), {.by = Grouping::kItem}),
                    absl::StatusCode::kFailedPrecondition, "perfkit record --items",
                    "default,args"));
}

}  // namespace
}  // namespace perfkit::test
