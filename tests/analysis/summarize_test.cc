#include "perfkit/analysis/summarize.h"

#include "base/text/text.h"
#include "perfkit/analysis/event_table.h"
#include "perfkit/analysis/site_summary.h"
#include "perfkit/analysis/summary_table.h"
#include "support/profiles.h"
#include "support/raw_profile.h"

namespace perfkit::test {
namespace {

using absl::StatusCode;
using testing::ElementsAre;
using testing::Field;
using testing::HasSubstr;
using testing::IsEmpty;

Summary SummaryOf(const Script& script) { return Ok(Summarize(MakeProfile(script))); }

auto OnlyDiagnostic(const char* code) { return ElementsAre(Field(&Diagnostic::code, code)); }

TEST(Summarize, EachKindFeedsItsOwnColumns) {
  const Summary summary = SummaryOf([](ProfileWriter& writer) {
    writer.Interval("GenericActivity", "child", 0, 12, 15);
    writer.Interval("IncrementalResultHashing", "q", 0, 10, 20);
    writer.Interval("Query", "q", 0, 0, 100);
    writer.Interval("QueryBlocked", "q", 0, 100, 107);
    writer.Interval("GenericActivity", "child", 0, 111, 112);
    writer.Interval("IncrementalLoadResult", "q", 0, 110, 130);
    writer.Interval("LLVM Pass", "q", 0, 130, 170);
  });
  EXPECT_EQ(*summary.Find("q"), (SummaryRow{.label = "q",
                                            .time = 167,
                                            .self_time = 163,
                                            .number_of_cache_misses = 1,
                                            .invocation_count = 2,
                                            .blocked_time = 7,
                                            .incremental_load_time = 19,
                                            .incremental_hashing_time = 7}));
  EXPECT_THAT(summary.diagnostics, IsEmpty());
}

TEST(Summarize, HitCountsReplaceEarlierInstants) {
  const Summary summary = SummaryOf([](ProfileWriter& writer) {
    writer.Instant("QueryCacheHit", "counted", 0, 1);
    writer.Integer("QueryCacheHitCount", "counted", 0, 5'000'000'000);
    writer.Instant("QueryCacheHit", "counted", 0, 2);
    writer.Integer("QueryCacheHitCount", "never hit", 0, 0);
    writer.Instant("Other", "no row", 0, 3);
    for (const char* artifact : {"z", "a", "z"}) writer.Integer("ArtifactSize", artifact, 0, 4);
  });
  EXPECT_THAT(summary.rows,
              ElementsAre(SummaryRow{.label = "counted", .number_of_cache_hits = 5'000'000'001},
                          SummaryRow{.label = "never hit"}));
  EXPECT_THAT(summary.artifact_sizes, ElementsAre(ArtifactSize{"a", 4}, ArtifactSize{"z", 8}));
}

TEST(Summarize, WallTimeIsNotThreadTime) {
  const Script two_threads = [](ProfileWriter& writer) {
    writer.Interval("Query", "a", 1, 10, 60);
    writer.Interval("Query", "a", 2, 20, 30);
    writer.Interval("Query", "a", 2, 70, 90);
  };
  const Summary summary = SummaryOf(two_threads);
  EXPECT_EQ(summary.total_time, 120U);
  EXPECT_EQ(summary.wall_time, 80U);
  EXPECT_EQ(Ok(Summarize(MakeProfile(two_threads, {.metadata = {.counter = InstructionCounter()}})))
                .wall_time,
            std::nullopt);

  const Summary by_thread = Ok(Summarize(MakeProfile(two_threads), {.by = Grouping::kThread}));
  EXPECT_EQ(by_thread.Find("thread 2")->self_time, 30U);
  EXPECT_EQ(by_thread.Totals().time, 120U);
}

TEST(Summarize, OverlapIsClippedWhereTheLaterStarts) {
  const Summary summary = SummaryOf([](ProfileWriter& writer) {
    writer.Interval("Query", "in a", 0, 30, 60);
    writer.Interval("Query", "a", 0, 10, 70);
    writer.Interval("Query", "b", 0, 40, 95);
    writer.Interval("Query", "outer", 0, 0, 100);
  });
  EXPECT_EQ(summary.Find("in a")->self_time, 10U);
  EXPECT_EQ(summary.Find("a")->self_time, 20U);
  EXPECT_EQ(summary.Find("b")->self_time, 55U);
  EXPECT_EQ(summary.Find("outer")->self_time, 15U);
  EXPECT_THAT(summary.diagnostics, OnlyDiagnostic("overlapping_intervals"));
}

TEST(Summarize, SiblingsOutOfOrderAreNotAnOverlap) {
  const Summary summary = SummaryOf([](ProfileWriter& writer) {
    writer.Interval("Query", "later", 0, 200, 300);
    writer.Interval("Query", "earlier", 0, 0, 50);
  });
  EXPECT_EQ(summary.Find("later")->self_time, 100U);
  EXPECT_EQ(summary.total_time, 300U);
  EXPECT_THAT(summary.diagnostics, IsEmpty());
}

TEST(Summarize, ReversedIntervalIsLeftOut) {
  RawProfile raw;
  raw.Event(raw.String("Query"), raw.String("reversed"), 0, 50, 20);
  const Summary summary = Ok(Summarize(Ok(Profile::Read(OwnBytes(raw.Bytes())))));
  EXPECT_THAT(summary.rows, IsEmpty());
  EXPECT_THAT(summary.diagnostics, OnlyDiagnostic("reversed_intervals"));
}

TEST(Summarize, WarnsOfUnknownLabelsOnlyAboveTwoPercent) {
  const auto diagnostics = [](uint64_t unknown) {
    RawProfile raw;
    raw.Event(raw.String("Query"), 7, 0, 0, unknown);
    raw.Event(raw.String("Query"), raw.String("named"), 0, 0, 100);
    return Ok(Summarize(Ok(Profile::Read(OwnBytes(raw.Bytes()))))).diagnostics;
  };
  EXPECT_THAT(diagnostics(2), IsEmpty());
  EXPECT_THAT(diagnostics(3),
              ElementsAre(Field(&Diagnostic::message, HasSubstr("3% of the self time"))));
}

TEST(Summarize, RefusesTooManyThreadsOrLevels) {
  const auto outcome = [](bool on_own_threads) {
    const std::string bytes = ProfileBytes([&](ProfileWriter& writer) {
      for (uint32_t i = 0; i < 11; ++i)
        writer.Interval("Query", "q", on_own_threads ? i : 0, 50 - i, 50 + i);
    });
    return Summarize(
        Ok(Profile::Read(OwnBytes(bytes), {.limits = {.nesting_depth = 10, .threads = 10}})));
  };
  EXPECT_TRUE(Fails(outcome(true), StatusCode::kResourceExhausted, "threads=N"));
  EXPECT_TRUE(Fails(outcome(false), StatusCode::kResourceExhausted, "nesting_depth=N"));
}

TEST(Summarize, ReportsProgressAndStopsWhenCancelled) {
  const Profile profile = MakeProfile([](ProfileWriter& writer) {
    for (uint64_t i = 0; i < 9000; ++i) writer.Interval("Query", "q", 0, i, i + 1);
  });
  SummarizeOptions options;
  options.monitor.on_progress = [&](const Progress& progress) {
    if (progress.done == 1) options.monitor.cancel.Cancel();
  };
  EXPECT_TRUE(Fails(Summarize(profile, options), StatusCode::kCancelled));
}

TEST(Sections, FollowTheLastOfEachLandmark) {
  const Summary summary = SummaryOf([](ProfileWriter& writer) {
    writer.Integer("ArtifactSize", "not timed", 0, 1);
    writer.Instant("Other", "first timed", 0, 5);
    writer.Interval("GenericActivity", "codegen_crate", 0, 10, 20);
    writer.Interval("GenericActivity", "codegen_crate", 0, 30, 40);
    writer.Interval("GenericActivity", "finish_ongoing_codegen", 0, 50, 70);
    writer.Interval("GenericActivity", "link_crate", 0, 80, 89);
    writer.Interval("GenericActivity", "link", 0, 45, 90);
  });
  EXPECT_THAT(summary.sections,
              ElementsAre(Section{"Frontend", 25}, Section{"Backend", 40}, Section{"Linker", 9}));
}

TEST(Sections, AreLeftOutWhenMissingOrNegative) {
  EXPECT_THAT(SummaryOf(InnerAndOuter).sections, IsEmpty());
  EXPECT_THAT(SummaryOf([](ProfileWriter& writer) {
                writer.Interval("Query", "first", 0, 2, 4);
                writer.Interval("GenericActivity", "link_crate", 0, 10, 13);
              }).sections,
              ElementsAre(Section{"Frontend", 8}, Section{"Linker", 3}));
  EXPECT_THAT(SummaryOf([](ProfileWriter& writer) {
                writer.Interval("GenericActivity", "finish_ongoing_codegen", 1, 15, 16);
                writer.Interval("GenericActivity", "codegen_crate", 0, 10, 20);
              }).sections,
              ElementsAre(Section{"Backend", 6}));
}

TEST(SiteSummary, HasRustcPerfsTotalsRow) {
  Summary summary = SummaryOf(InnerAndOuter);
  summary.total_time = 150;
  summary.artifact_sizes = {{"object_file", 9}};
  EXPECT_EQ(ToSiteSummary(summary).totals.percent_total_time, -100);
  const SiteSummary site = ToSiteSummary(summary, 400e-9);
  EXPECT_DOUBLE_EQ(site.totals.percent_total_time, 25);
  EXPECT_DOUBLE_EQ(site.rows.at(0).percent_total_time, 70);

  StringSink sink;
  ASSERT_OK(WriteSiteSummaryJson(ToSiteSummary(summary), sink));
  EXPECT_THAT(
      sink.bytes(),
      HasSubstr(
          R"("totals":{"label":"Totals","percent_total_time":-100,"time":150,"self_time":100,"number_of_cache_misses":2,)"));
  EXPECT_THAT(sink.bytes(), HasSubstr(R"("artifact_sizes":[{"label":"object_file","bytes":9}])"));
}

TEST(KeepTopRows, FoldsTheRestIntoARemainder) {
  const Summary whole = SummaryOf([](ProfileWriter& writer) {
    for (uint64_t i = 1; i <= 4; ++i)
      writer.Interval("Query", Cat("q", i), static_cast<uint32_t>(i), 0, 10 * i);
  });
  const Summary top = KeepTopRows(whole, {.top = 1});
  EXPECT_EQ(top.rows.size(), 1U);
  EXPECT_EQ(top.remainder->label, "(3 others)");
  EXPECT_EQ(top.Totals(), whole.Totals());
  EXPECT_EQ(KeepTopRows(whole, {.percent_above = 20}).rows.size(), 3U);
  EXPECT_EQ(KeepTopRows(whole, {.top = 4}).remainder, std::nullopt);
}

TEST(EventTable, GivesBatchesWithNesting) {
  const Profile profile = MakeProfile([](ProfileWriter& writer) {
    const std::vector<std::string_view> arguments = {"x", "y"};
    writer.Add({.kind = "Query", .label = "inner", .arguments = arguments, .start = 20, .end = 50});
    writer.Instant("QueryCacheHit", "hit", 0, 60);
    writer.Interval("Query", "elsewhere", 1, 0, 5);
    writer.Interval("Query", "outer", 0, 0, 100);
    writer.Integer("ArtifactSize", "size", 0, 9);
  });
  auto reader =
      Ok(EventTableReader::Create(profile, {.thread = 0, .nesting = true, .batch_rows = 3}));
  StringSink csv;
  TableWriter writer(csv, {.format = Format::kCsv});
  for (const size_t rows : {3, 1, 0}) {
    const Table batch = Ok(reader.Next());
    EXPECT_EQ(batch.row_count(), rows);
    ASSERT_OK(writer.Write(batch));
  }
  EXPECT_EQ(csv.bytes(),
            "index,thread,kind,label,start,end,duration,value,self_time,depth,parent,arguments\n"
            "0,0,Query,inner,20,50,30,,30,1,3,\"x, y\"\n"
            "1,0,QueryCacheHit,hit,60,,,,,,,\n"
            "3,0,Query,outer,0,100,100,,70,0,,\n"
            "4,0,ArtifactSize,size,,,,9,,,,\n");
}

}  // namespace
}  // namespace perfkit::test
