// Waiting, generics and macros, in profiles whose every time is known.

#include <string>
#include <vector>

#include "base/text/text.h"
#include "model/percent.h"
#include "perfkit/analysis/summarize.h"
#include "perfkit/analysis/summary_table.h"
#include "support/profiles.h"

namespace perfkit::test {
namespace {

using testing::ElementsAre;

class Compiler {
 public:
  explicit Compiler(ProfileWriter& writer) : writer_(&writer) {}

  void Add(const char* kind, const char* label, uint64_t length,
           std::vector<std::string_view> arguments = {}) {
    writer_->Add({.kind = kind,
                  .label = label,
                  .arguments = arguments,
                  .start = now_,
                  .end = now_ + length});
    now_ += length;
  }

  // Takes `length`, which is also its weight. Each callee is a path with its arguments.
  void Collect(const char* path, const char* arguments, uint64_t length,
               const std::vector<std::pair<const char*, const char*>>& callees = {}) {
    for (const auto& [callee, with] : callees) {
      const std::string call =
          Cat("PseudoCanonicalInput { value: (DefId(1:1 ~ ", callee, "), [", with, "]) }");
      const std::string_view argument = call;
      writer_->Add({.kind = "Query",
                    .label = "resolve_instance_raw",
                    .arguments = {&argument, 1},
                    .start = now_ + 1,
                    .end = now_ + 1});
    }
    const std::string instance = Cat("(Instance { def: Item(DefId(1:1 ~ ", path, ")), args: [",
                                     arguments, "] }, UsedItems)");
    Add("Query", "items_of_instance", length, {instance});
  }

 private:
  ProfileWriter* writer_;
  uint64_t now_ = 1;
};

void Generics(ProfileWriter& writer) {
  Compiler run(writer);
  run.Collect(
      "demo[1]::main", "", 1,
      {{"demo[1]::rank", "u8"}, {"demo[1]::rank", "i8"}, {"core[2]::fmt::Debug::fmt", "Vec<u8>"}});
  for (const char* type : {"u8", "i8"}) {
    run.Collect("demo[1]::rank", type, 2, {{"core[2]::sort", type}});
    run.Collect("core[2]::sort", type, 10);
  }
  run.Collect("alloc[3]::vec::{impl#9}::fmt", "u8", 5);
  run.Add("GenericActivity", "LLVM_module_codegen", 300);
  run.Add("GenericActivity", "LLVM_passes", 1000);
  run.Add("QueryBlocked", "typeck", 50);
  run.Add("GenericActivity", "link_crate", 7);
}

Summary SummaryBy(Grouping by, const Script& script) {
  const Profile profile = MakeProfile(script, {.metadata = {.cmd = "rustc --crate-name demo "}});
  const Summary summary = Ok(Summarize(profile, {.by = by}));
  EXPECT_EQ(summary.Totals().self_time, Ok(Summarize(profile)).Totals().self_time);
  return summary;
}

std::vector<std::string> Rows(const Summary& summary) {
  std::vector<std::string> rows;
  rows.reserve(summary.rows.size());
  for (const SummaryRow& row : summary.rows)
    rows.push_back(
        Cat(row.label, " ", row.self_time, " ~", row.estimated_time, " x", row.instance_count));
  return rows;
}

TEST(CpuTime, LeavesWaitingOutInEveryGrouping) {
  for (const Grouping by : {Grouping::kLabel, Grouping::kItem, Grouping::kModule, Grouping::kCrate,
                            Grouping::kThread, Grouping::kGeneric}) {
    const Summary summary = SummaryBy(by, Generics);
    EXPECT_EQ(summary.Totals().waiting_time, 1050) << NameOf(by);
    EXPECT_EQ(summary.cpu_time, 337) << NameOf(by);
    EXPECT_TRUE(summary.is_cpu_time_estimated);
  }
}

TEST(CpuTime, DecidesWhichRowsPeopleSee) {
  const Summary summary = SummaryBy(Grouping::kLabel, Generics);
  EXPECT_EQ(KeepTopRows(summary, {.top = 1}).rows[0].label, "LLVM_passes");
  const Document document = Describe(KeepTopRows(summary, {.top = 1, .by_cpu_time = true}));
  const auto& table = std::get<Table>(document.blocks.front());
  EXPECT_EQ(table.Find("label")->text(0), "LLVM_module_codegen");
  EXPECT_EQ(table.Find("percent_cpu_time")->reals[0], PercentOf(300, 337));
  EXPECT_EQ(table.Find("label")->text(2), kWaitingLabel);
  EXPECT_THAT(table.Find("self_time")->integers, ElementsAre(300, 37, 1050));
}

TEST(ByItem, SharesTheBackEndByTheSizeOfTheCode) {
  EXPECT_THAT(Rows(SummaryBy(Grouping::kItem, Generics)),
              ElementsAre("<waiting> 1050 ~0 x0", "core::sort 220 ~200 x2",
                          "alloc::vec::{impl#9}::fmt 55 ~50 x1", "demo::rank 44 ~40 x2",
                          "demo::main 11 ~10 x1", "<unattributed> 7 ~0 x0"));
}

TEST(ByGeneric, AGenericPaysForWhatItPullsIn) {
  const Summary summary = SummaryBy(Grouping::kGeneric, Generics);
  EXPECT_THAT(Rows(summary),
              ElementsAre("<waiting> 1050 ~0 x0", "demo::rank 264 ~240 x2",
                          "alloc::vec::{impl#9}::fmt 55 ~50 x1", "<unattributed> 18 ~0 x0"));
  EXPECT_EQ(summary.Find("demo::rank")->invocation_count, 4);
}

TEST(ByMacro, HasARowForEachSiteAndASumForEachName) {
  const Summary summary = SummaryBy(Grouping::kMacro, [](ProfileWriter& writer) {
    Compiler run(writer);
    run.Add("GenericActivity", "expand_proc_macro", 30,
            {"#[derive(serde::Serialize)]", "a: b.rs:3:24: 3:33"});
    run.Add("GenericActivity", "expand_proc_macro", 20, {"#[derive(Serialize)]", "c.rs:9:1: 9:9"});
    run.Add("GenericActivity", "expand_proc_macro", 40, {"sqlx::query!", "c.rs:1:1: 2:9"});
    run.Add("Query", "typeck", 5);
  });
  EXPECT_THAT(Rows(summary),
              ElementsAre("query! at c.rs:1 40 ~0 x0", "#[derive(Serialize)] at a: b.rs:3 30 ~0 x0",
                          "#[derive(Serialize)] at c.rs:9 20 ~0 x0", "<unattributed> 5 ~0 x0"));
  EXPECT_THAT(summary.macros,
              ElementsAre(Section{"#[derive(Serialize)]", 50}, Section{"query!", 40}));
}

TEST(ByMacro, SaysHowToRecordTheirNames) {
  EXPECT_TRUE(Fails(Summarize(MakeProfile(InnerAndOuter), {.by = Grouping::kMacro}),
                    absl::StatusCode::kFailedPrecondition, "function-args"));
}

TEST(Apportion, AddsUpExactly) {
  EXPECT_THAT(Apportion(10, {1, 1, 1}), ElementsAre(3, 3, 4));
  EXPECT_THAT(Apportion(10, {0, 0}), ElementsAre(0, 0));
  EXPECT_THAT(Apportion(UINT64_MAX, {UINT64_MAX, 5}), ElementsAre(UINT64_MAX, 0));
}

}  // namespace
}  // namespace perfkit::test
