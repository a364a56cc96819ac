#include "perfkit/parsers/profile_set.h"

#include <array>
#include <atomic>

#include "analysis/build/analysis.h"
#include "base/text/text.h"
#include "perfkit/analysis/call_tree.h"
#include "perfkit/analysis/summarize.h"
#include "perfkit/base/atomic_file.h"
#include "perfkit/parsers/saved_summary.h"
#include "perfkit/render/report.h"
#include "perfkit/render/trace.h"
#include "support/environment.h"
#include "support/profiles.h"

namespace perfkit::test {
namespace {

using absl::StatusCode;
using testing::ElementsAre;
using testing::HasSubstr;

class Build : public testing::Test {
 protected:
  // A run that spends `length` on the function `f` of the crate `name`.
  void Add(const std::string& file, const std::string& name, const std::string& flags,
           uint64_t start, uint64_t length) {
    const Script work = [&](ProfileWriter& writer) {
      const std::string item = name + "::f";
      const std::vector<std::string_view> arguments = {item};
      writer.Add({.kind = "Query", .label = "typeck", .arguments = arguments, .end = length});
    };
    Put(file, ProfileBytes(
                  work, {.metadata = {.start_time = start,
                                      .cmd = Cat("rustc --crate-name ", name, " ", flags, " ")}}));
  }

  void Put(const std::string& file, const std::string& bytes) {
    ASSERT_OK(CreateFolders((scratch_.path() / file).parent_path()));
    ASSERT_OK(WriteFile(scratch_.path() / file, bytes));
  }

  absl::StatusOr<ProfileSet> Open() { return ProfileSet::Open(scratch_.path()); }

  std::vector<std::string> Rows(Grouping by) {
    std::vector<std::string> rows;
    for (const SummaryRow& row : Ok(Summarize(Ok(Open()), {.by = by})).rows)
      rows.push_back(Cat(row.label, " = ", row.self_time));
    return rows;
  }

  void AddWorkspace() {
    Add("syn@1.0.9/a.mm_profdata", "syn", "--crate-type lib", 1000, 70);
    Add("b.mm_profdata", "syn", "vendor/syn-2.0.1-rc.1/src/lib.rs", 1050, 60);
    Add("my-app@0.1.0/c.mm_profdata", "build_script_build", "--crate-type bin", 2000, 50);
    Add("my-app@0.1.0/d.mm_profdata", "my_app", "--crate-type lib", 2010, 40);
    Add("my-app@0.1.0/e.mm_profdata", "my_app", "--test", 2020, 30);
    Add("log@0.4.0/f.mm_profdata", "log", "-C metadata=1", 2030, 20);
    Add("log@0.4.0/no extension", "log", "-C metadata=2", 2040, 10);
  }

  TemporaryFolder scratch_ = Scratch();
};

TEST_F(Build, KeepsScriptsTestsAndVersionsApart) {
  AddWorkspace();
  EXPECT_THAT(Rows(Grouping::kLabel), ElementsAre("typeck = 280"));
  EXPECT_THAT(Rows(Grouping::kCrate),
              ElementsAre("syn 1.0.9 = 70", "syn 2.0.1-rc.1 = 60",
                          "my_app 0.1.0 (build script) = 50", "my_app 0.1.0 = 40",
                          "my_app 0.1.0 (test) = 30", "log 0.4.0 = 20", "log 0.4.0 #2 = 10"));
  EXPECT_THAT(Rows(Grouping::kItem),
              ElementsAre("syn::f [syn 1.0.9] = 70", "syn::f [syn 2.0.1-rc.1] = 60",
                          "build_script_build::f [my_app 0.1.0 (build script)] = 50",
                          "my_app::f = 40", "my_app::f [my_app 0.1.0 (test)] = 30",
                          "log::f [log 0.4.0] = 20", "log::f [log 0.4.0 #2] = 10"));
  EXPECT_EQ(Rows(Grouping::kThread).front(), "syn 1.0.9: thread 0 = 70");
}

TEST_F(Build, NumbersTheHostsCopyOfACrateSecondWhateverItsFileIsCalled) {
  for (const auto& [host, target] : {std::pair("a", "b"), std::pair("b", "a")}) {
    Add(Cat("log@0.4.0/", host), "log", "--emit=dep-info,link -C metadata=1", 1000, 20);
    Add(Cat("log@0.4.0/", target), "log", "--emit=dep-info,metadata -C metadata=2", 1010, 10);
    EXPECT_THAT(Rows(Grouping::kCrate), ElementsAre("log 0.4.0 #2 = 20", "log 0.4.0 = 10"));
  }
}

TEST_F(Build, SumsTheSameOnAnyNumberOfThreads) {
  AddWorkspace();
  const auto json = [&](size_t threads) {
    StringSink sink;
    EXPECT_OK(WriteSummaryJson(
        Ok(Summarize(Ok(Open()), {.by = Grouping::kItem, .threads = threads})), sink));
    return sink.Take();
  };
  EXPECT_EQ(json(1), json(5));
  const Summary summary = Ok(Summarize(Ok(Open())));
  EXPECT_EQ(summary.total_time, 280U);
  EXPECT_EQ(summary.wall_time, 110U + 50U);
  EXPECT_EQ(summary.event_count, 7U);
  const CallTree tree = Ok(BuildCallTree(Ok(Open())));
  EXPECT_EQ(tree.InclusiveCosts()[0], 280U);
  EXPECT_THAT(tree.names, testing::IsSupersetOf({"syn 1.0.9", "my_app", "my_app (test)"}));
  EXPECT_EQ(summary.diagnostics, Diagnostics());
  EXPECT_EQ(Ok(SummarizeRuns(Ok(Open()))).size(), 1U);
}

TEST_F(Build, NamesAndSkipsABadFile) {
  EXPECT_TRUE(Fails(Open(), StatusCode::kNotFound, "no self-profile in this folder"));
  Put("bad.mm_profdata", "junk");
  Put("worse.mm_profdata", "");
  EXPECT_TRUE(
      Fails(Summarize(Ok(Open())), StatusCode::kDataLoss, "none of the 2", "bad.mm_profdata"));

  Add("good.mm_profdata", "good", "", 0, 5);
  Put("good.json", "{}");
  Put("notes.txt", "not a profile, and not named like one");
  const Summary summary = Ok(Summarize(Ok(Open())));
  EXPECT_EQ(summary.total_time, 5U);
  ASSERT_EQ(summary.diagnostics.size(), 2U);
  EXPECT_THAT(summary.diagnostics[0].message,
              HasSubstr("bad.mm_profdata: this is not a self-profile"));
  EXPECT_TRUE(Fails(Summarize(ProfileSet()), StatusCode::kInvalidArgument, "empty"));
}

TEST_F(Build, TakesAFileOnceHoweverItIsNamed) {
  Add("a.mm_profdata", "a", "", 0, 5);
  ProfileSet set = Ok(Open());
  ASSERT_OK(set.AddPath(scratch_.path() / "." / "a"));
  EXPECT_EQ(set.size(), 1U);
}

TEST_F(Build, SplitsIntoRunsInOrderOfTime) {
  Add("1.mm_profdata", "a", "", 900, 2);
  Add("2.mm_profdata", "a", "", 100, 1);
  Add("3.mm_profdata", "b", "", 110, 10);
  Add("4.mm_profdata", "b", "", 910, 20);
  const std::vector<Summary> runs = Ok(SummarizeRuns(Ok(Open())));
  ASSERT_EQ(runs.size(), 2U);
  EXPECT_EQ(runs[0].total_time, 11U);
  EXPECT_EQ(runs[1].total_time, 22U);
}

TEST_F(Build, IsOneRunUnlessEachCrateComesEquallyOften) {
  Add("1.mm_profdata", "a", "", 100, 1);
  Add("2.mm_profdata", "b", "", 110, 10);
  Add("3.mm_profdata", "a", "", 900, 2);
  const std::vector<Summary> uneven = Ok(SummarizeRuns(Ok(Open())));
  ASSERT_EQ(uneven.size(), 1U);
  EXPECT_EQ(uneven[0].total_time, 13U);

  Add("4.mm_profdata", "b", "", 910, 20);
  EXPECT_EQ(Ok(SummarizeRuns(Ok(Open()))).at(1).total_time, 22U);
}

// Counts the bytes that are read from it.
class CountingSource final : public Source {
 public:
  explicit CountingSource(std::string bytes) : bytes_(OwnBytes(std::move(bytes))) {}

  const std::string& name() const override { return bytes_->name(); }
  uint64_t size() const override { return bytes_->size(); }
  absl::StatusOr<std::string_view> Read(uint64_t offset, std::span<char> scratch) const override {
    read_ += scratch.size();
    return bytes_->Read(offset, scratch);
  }

  double times_read() const { return static_cast<double>(read_) / static_cast<double>(size()); }

 private:
  SharedSource bytes_;
  mutable std::atomic<uint64_t> read_ = 0;
};

TEST(Report, ReadsEachSideOnce) {
  const Script work = [](ProfileWriter& writer) {
    const std::vector<std::string_view> arguments = {"demo::f"};
    writer.Add({.kind = "Query", .label = "typeck", .arguments = arguments, .end = 1});
    for (uint64_t start = 1; start < 30'000; ++start) {
      writer.Interval("Query", "step", 0, start, start + 1);
    }
  };
  const std::string bytes = ProfileBytes(work, {.metadata = {.cmd = "rustc --crate-name demo "}});
  const std::array sides = {std::make_shared<CountingSource>(bytes),
                            std::make_shared<CountingSource>(bytes)};
  StringSink page;
  ASSERT_OK(WriteReport(Ok(ProfileSet::OpenAll({sides[0]})),
                        {.base = Ok(ProfileSet::OpenAll({sides[1]}))}, page)
                .status());
  EXPECT_THAT(page.Take(), HasSubstr("demo::f"));
  for (const auto& side : sides) EXPECT_THAT(side->times_read(), testing::DoubleNear(1.2, 0.2));
}

TEST_F(Build, IsAnalysedInOneReadingAsInSeveral) {
  AddWorkspace();
  const BuildAnalysis build = Ok(AnalyseBuild(Ok(Open()), {}));
  for (const Grouping by : {Grouping::kLabel, Grouping::kItem, Grouping::kModule})
    EXPECT_EQ(build.groups.at(by).summary.rows, Ok(Summarize(Ok(Open()), {.by = by})).rows);
  EXPECT_EQ(build.tree.value().InclusiveCosts(), Ok(BuildCallTree(Ok(Open()))).InclusiveCosts());
}

TEST_F(Build, KeepsAProfileWhoseItemsAloneCannotBeRead) {
  Add("a.mm_profdata", "a", "", 0, 10);
  const Script work = [](ProfileWriter& writer) {
    const std::string item = "b::" + std::string(2000, 'f');
    const std::vector<std::string_view> arguments = {item};
    writer.Add({.kind = "Query", .label = "typeck", .arguments = arguments, .end = 20});
  };
  Put("b.mm_profdata", ProfileBytes(work, {.metadata = {.cmd = "rustc --crate-name b "}}));
  const ProfileSet set = Ok(ProfileSet::Open(scratch_.path(), {.limits = {.string_bytes = 1000}}));
  const BuildAnalysis build = Ok(AnalyseBuild(set, {}));
  EXPECT_EQ(build.summary()->total_time, 30U);
  EXPECT_EQ(build.groups.at(Grouping::kItem).summary.total_time, 10U);
  EXPECT_THAT(build.diagnostics, ElementsAre(testing::Field(&Diagnostic::code, "skipped_file")));
}

TEST_F(Build, TakesEachInputAsItsOwnRunsOnRequest) {
  Add("a.mm_profdata", "a", "", 0, 10);
  Add("b.mm_profdata", "b", "", 0, 20);
  const std::filesystem::path a = scratch_.path() / "a.mm_profdata";
  const auto totals = [&](const std::vector<Input>& inputs, bool separate_runs) {
    std::vector<uint64_t> times;
    const ProfileSet set = Ok(ProfileSet::OpenAll(inputs));
    for (const Summary& run : Ok(SummarizeRuns(set, {.separate_runs = separate_runs})))
      times.push_back(run.total_time);
    return times;
  };
  EXPECT_THAT(totals({a, scratch_.path(), a}, false), ElementsAre(30));
  EXPECT_THAT(totals({a, scratch_.path(), a}, true), ElementsAre(10, 30, 10));
}

TEST(ReadCallTree, TakesSelfProfilesAndCallgrindsOutputAlike) {
  const SharedSource profile = OwnBytes(ProfileBytes(InnerAndOuter));
  const SharedSource costs = OwnBytes("events: Ir Dr\nfn=main\n1 7 3\n");
  EXPECT_EQ(Ok(ReadCallTree({profile})).InclusiveCosts().front(), 100U);
  EXPECT_EQ(Ok(ReadCallTree({costs})).InclusiveCosts().front(), 7U);
  EXPECT_EQ(Ok(ReadCallTree({costs}, {.event = "Dr"})).InclusiveCosts().front(), 3U);
  EXPECT_EQ(ReadCallTree({profile}, {.event = "Dr"}).status().code(), StatusCode::kInvalidArgument);
  EXPECT_EQ(ReadCallTree({OwnBytes("neither")}).status().code(), StatusCode::kDataLoss);
  EXPECT_EQ(ReadCallTree({}).status().code(), StatusCode::kInvalidArgument);
}

TEST_F(Build, WeighsUnknownLabelsAgainstTheWholeSet) {
  const auto expect_everywhere = [&](const auto& diagnostics) {
    StringSink trace;
    EXPECT_THAT(Ok(Summarize(Ok(Open()), {.by = Grouping::kCrate})).diagnostics, diagnostics);
    EXPECT_THAT(Ok(BuildCallTree(Ok(Open()))).diagnostics, diagnostics);
    EXPECT_THAT(Ok(WriteTrace(Ok(Open()), {}, trace)).diagnostics, diagnostics);
  };
  const auto one_with = [](const char* text) {
    return ElementsAre(testing::Field(&Diagnostic::message, HasSubstr(text)));
  };
  Put("tiny.mm_profdata",
      ProfileBytes([](ProfileWriter& writer) { writer.Interval("Query", "<unknown>", 0, 0, 10); }));
  expect_everywhere(one_with("tiny.mm_profdata: 100% of the self time is under <unknown>"));
  Add("small.mm_profdata", "small", "", 0, 90);
  expect_everywhere(one_with("10% of the self time is under <unknown>, most in "));
  Add("large.mm_profdata", "large", "", 0, 900);
  expect_everywhere(testing::IsEmpty());
}

TEST_F(Build, RefusesToAddInstructionsToTime) {
  Add("a.mm_profdata", "a", "", 0, 5);
  Put("b.mm_profdata",
      ProfileBytes(InnerAndOuter, {.metadata = {.counter = InstructionCounter()}}));
  EXPECT_TRUE(Fails(Summarize(Ok(Open())), StatusCode::kFailedPrecondition,
                    "b.mm_profdata counts instructions"));
}

}  // namespace
}  // namespace perfkit::test
