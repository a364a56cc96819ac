#include "perfkit/analysis/result.h"

#include "base/text/text.h"
#include "perfkit/analysis/cost_comparison.h"
#include "perfkit/analysis/diff.h"
#include "perfkit/analysis/summary_table.h"
#include "perfkit/parsers/saved_summary.h"
#include "support/costs.h"

namespace perfkit::test {
namespace {

using absl::StatusCode;
using testing::ElementsAre;

std::string Printed(const Result& result, Format format) {
  StringSink sink;
  EXPECT_OK(result.Write({.format = format}, sink));
  return sink.Take();
}

std::string Csv(const Result& result, std::string_view name) {
  StringSink sink;
  EXPECT_OK(WriteTable(Ok(result.MakeTable(name)), {.format = Format::kCsv}, sink));
  return sink.Take();
}

// A build of the crates "app" and "lib", in which only "app" varies.
Summary Build(uint64_t app) {
  return {.rows = {{.label = "typeck", .time = app + 50, .self_time = app + 50}},
          .artifact_sizes = {{"object_file", 10 * app}},
          .sections = {{"Frontend", app}},
          .total_time = app + 50,
          .event_count = 2,
          .crates = {{.crate = {.name = "app"}, .label = "app", .total_time = app},
                     {.crate = {.name = "lib"}, .label = "lib", .total_time = 50}}};
}

std::string Region(std::string_view name, int instructions) {
  return Cat("desc: Trigger: Client Request: ", name, "\nevents: Ir sysTime\nfn=f\n1 ",
             instructions, "\ntotals: ", instructions, "\n");
}

CostProfile Counts(const std::string& regions) { return Ok(ReadCosts("version: 1\n" + regions)); }

TEST(Result, PrintsEachFormatAsTheValuesOwnFunctionsDo) {
  const Summary summary = Build(100);
  const Result result = ToResult(summary);
  for (const Format format : {Format::kText, Format::kMarkdown}) {
    StringSink document;
    ASSERT_OK(WriteDocument(Describe(summary), {.format = format}, document));
    EXPECT_EQ(Printed(result, format), document.bytes());
  }
  StringSink json;
  ASSERT_OK(WriteSummaryJson(summary, json));
  EXPECT_EQ(Printed(result, Format::kJson), json.bytes());
  EXPECT_EQ(Printed(result, Format::kCsv), Csv(result, "rows"));
}

TEST(Result, ShowsItsMainTableWhereTheValueHasNoOtherForm) {
  const Result result = ToResult(Diagnostics{{"odd", "look"}});
  EXPECT_EQ(Printed(result, Format::kText), "code  message\nodd   look\n");
  EXPECT_EQ(Printed(result, Format::kJson), "[{\"code\":\"odd\",\"message\":\"look\"}]\n");
  EXPECT_THAT(result.diagnostics(), ElementsAre(Diagnostic{"odd", "look"}));
  EXPECT_EQ(result.verdict(), std::nullopt);
}

TEST(Result, NamesItsTablesWhenAskedForAnother) {
  EXPECT_TRUE(Fails(ToResult(Build(100)).MakeTable("gates"), StatusCode::kInvalidArgument,
                    "no table 'gates', only: rows facts sections artifact_sizes crates phases "
                    "outside_compiler macros remainder diagnostics"));
}

TEST(Result, SharesItsValueUntilTheLastCopyGoes) {
  auto summary = std::make_shared<Summary>(Build(100));
  const std::weak_ptr<Summary> watch = summary;
  std::optional<Result> first = ToResult(std::move(summary));
  std::optional<Result> copy = first;
  first.reset();
  EXPECT_FALSE(watch.expired());
  EXPECT_EQ(Csv(*copy, "sections"), "name,value\nFrontend,100\n");
  EXPECT_EQ(Csv(*copy, "diagnostics"), "code,message\n");
  copy.reset();
  EXPECT_TRUE(watch.expired());
}

TEST(Result, OfADiffHasSectionsArtifactsAndCrates) {
  Summary change = Build(150);
  change.sections.push_back({"Linker", 7});
  const Result result = ToResult(Ok(Diff(Build(100), change)));
  EXPECT_THAT(result.table_names(),
              ElementsAre("rows", "facts", "sections", "artifact_sizes", "crates", "totals",
                          "self_times", "remainder", "diagnostics", "gates"));
  const std::string head = "name,base,change,difference,percent,within_noise,margin\n";
  EXPECT_EQ(Csv(result, "sections"), head + "Frontend,100,150,50,50,,\nLinker,,7,7,,,\n");
  EXPECT_EQ(Csv(result, "artifact_sizes"), head + "object_file,1000,1500,500,50,,\n");
  EXPECT_EQ(Csv(result, "crates"), head + "app,100,150,50,50,,\nlib,50,50,0,0,,\n");
  EXPECT_EQ(Ok(result.MakeTable("crates")).Find("base")->spec.measure, Measure::kNanoseconds);
  EXPECT_EQ(Ok(result.MakeTable("artifact_sizes")).Find("base")->spec.measure, Measure::kCount);
}

TEST(Result, OfRepeatedRunsMarksNoise) {
  const std::vector base = {Build(90), Build(100), Build(110)};
  const std::vector change = {Build(91), Build(101), Build(111)};
  EXPECT_THAT(Csv(ToResult(Ok(DiffRuns(base, change))), "sections"),
              testing::HasSubstr("\nFrontend,100,101,1,1,1,"));
}

TEST(Result, HasTheVerdictOfItsGates) {
  SummaryDiff diff = Ok(Diff(Build(100), Build(150)));
  EXPECT_EQ(ToResult(diff).verdict(), std::nullopt);
  ASSERT_OK(diff.Judge({{.limit = 50}, {.limit = 5}}));
  const Result result = ToResult(diff);
  EXPECT_EQ(result.verdict(), GateVerdict::kTripped);
  EXPECT_EQ(result.gates().size(), 2);
  EXPECT_EQ(Ok(result.MakeTable("gates")).row_count(), 2);
}

TEST(Result, OfComparedCostsHasTotalsAndRegions) {
  const Result result = ToResult(Ok(CompareCosts(Counts(Region("both", 100) + Region("gone", 5)),
                                                 Counts(Region("both", 125) + Region("new", 9)))));
  EXPECT_EQ(Csv(result, "totals"),
            "event,base,change,difference,percent\nIr,100,125,25,25\nsysTime,0,0,0,0\n");
  EXPECT_EQ(Csv(result, "regions"),
            "region,event,base,change,difference,percent\n"
            "both,Ir,100,125,25,25\nboth,sysTime,0,0,0,0\n"
            "gone,Ir,5,,-5,-100\ngone,sysTime,0,,0,0\n"
            "new,Ir,,9,9,\nnew,sysTime,,0,0,0\n");
}

TEST(Result, AnUnknownEventFailsOnlyWhatNeedsIt) {
  const Result result = ToResult(Counts(Region("one", 3)), {.event = "Dr"});
  EXPECT_TRUE(Fails(result.MakeTable("rows"), StatusCode::kInvalidArgument, "Dr"));
  StringSink sink;
  EXPECT_TRUE(Fails(result.Write({}, sink), StatusCode::kInvalidArgument, "Dr"));
  EXPECT_EQ(Csv(result, "totals"), "event,total\nIr,3\nsysTime,0\n");
}

}  // namespace
}  // namespace perfkit::test
