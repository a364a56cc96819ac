#include <algorithm>
#include <random>
#include <string>

#include "base/text/path_text.h"
#include "base/text/text.h"
#include "parsers/clang/nesting.h"
#include "perfkit/analysis/summarize.h"
#include "support/status.h"

namespace perfkit::test {
namespace {

using Code = absl::StatusCode;

std::string Event(std::string_view name, int start, int length, std::string_view detail = "") {
  return Cat(R"({"pid":7,"tid":7,"ph":"X","ts":)", start, R"(,"dur":)", length, R"(,"name":")",
             name, R"(","args":{"detail":")", detail, R"("}},)");
}

std::string Pair(std::string_view header, int start, int end) {
  return Cat(R"({"pid":7,"tid":7,"ts":)", start,
             R"(,"ph":"b","id":0,"name":"Source","args":{"detail":")", header,
             R"("}},{"pid":7,"tid":7,"ts":)", end, R"(,"ph":"e","id":0,"name":"Source"},)");
}

std::string Trace(const std::string& events) {
  return Cat(R"({"traceEvents":[)", events, Event("Total Source", 0, 5),
             R"({"ph":"M","name":"process_name","args":{"name":"clang"}}],"beginningOfTime":12})");
}

absl::StatusOr<Summary> Summarized(std::string text, Grouping by, const ReadOptions& options = {}) {
  const absl::StatusOr<Profile> profile =
      Profile::Read(OwnBytes(std::move(text), "a.json"), options);
  return profile.ok() ? Summarize(*profile, {.by = by}) : profile.status();
}

TEST(ClangTrace, AHeaderKeepsItsTimeWhereParsingOverlapsIt) {
  const Summary summary = Ok(Summarized(
      Trace(Pair("inner.h", 20, 40) + Pair("a.h", 10, 50) + Event("ParseClass", 45, 20, "Late") +
            Pair("b.h", 60, 90) + Event("ExecuteCompiler", 0, 100)),
      Grouping::kHeader));
  EXPECT_EQ(summary.Find("a.h")->time, 40'000);
  EXPECT_EQ(summary.Find("a.h")->self_time, 20'000);
  EXPECT_EQ(summary.Find("b.h")->time, 30'000);
  EXPECT_EQ(summary.Totals().self_time, 100'000);
  EXPECT_EQ(summary.metadata.value_or(Metadata()).start_time, 12'000);
  EXPECT_THAT(summary.diagnostics, testing::IsEmpty());
}

TEST(ClangTrace, AChildThatEndsAMicrosecondLateKeepsItsLength) {
  const Summary summary = Ok(Summarized(Trace(Event("InstantiateClass", 15, 6, "B<int>") +
                                              Event("InstantiateFunction", 10, 10, "f<int>")),
                                        Grouping::kTemplate));
  EXPECT_EQ(summary.Find("B<int>")->time, 6'000);
  EXPECT_EQ(summary.Find("f<int>")->self_time, 4'000);
}

TEST(ClangTrace, PathsOfWindowsAndMacOsJoinTheirRows) {
  const std::string framework = "/SDKs/Mac OS X.sdk/Frameworks/Cocoa.framework/Headers/Cocoa.h";
  const Summary summary = Ok(Summarized(
      Trace(Event("Source", 1, 2, R"(C:\\src\\lib\\..\\inc/a.h)") +
            Event("Source", 5, 3, "C:/src/./inc/a.h") + Event("Source", 10, 4, framework)),
      Grouping::kHeader));
  EXPECT_EQ(summary.Find("C:/src/inc/a.h")->invocation_count, 2);
  EXPECT_EQ(summary.Find(framework)->time, 4'000);
}

TEST(ClangTrace, ReadsReleaseNineAndWhatEditorsMakeOfIt) {
  const std::string text =
      "\xEF\xBB\xBF{ \"traceEvents\": [\r\n { \"pid\":1, \"tid\":0, \"ph\":\"X\", \"ts\":2, "
      "\"dur\":3.5,"
      " \"name\":\"Frontend\", \"args\":{ \"detail\":\"\"} } ,\r\n { \"cat\":\"\", \"ph\":\"M\" "
      "}\r\n] }\r\n";
  EXPECT_EQ(Ok(Summarized(text, Grouping::kLabel)).sections,
            (std::vector<Section>{{"Frontend", 3'500}}));
}

TEST(ClangTrace, NoEventIsLostBetweenSlicesWhateverItsTextHolds) {
  constexpr int kCount = 3000;
  std::string events;
  for (int at = 0; at < kCount; ++at)
    events += Event("InstantiateClass", at * 2, 1, R"(T<\"},{\"a\">},{)");
  const Summary summary = Ok(Summarized(Trace(events), Grouping::kTemplate));
  ASSERT_EQ(summary.rows.size(), 1);
  EXPECT_EQ(summary.rows[0].invocation_count, kCount);
}

TEST(ClangTrace, ATraceThatIsCutOffFailsUnlessRecovered) {
  const std::string whole = Trace(Event("Source", 1, 2, "a.h") + Event("Source", 5, 2, "b.h"));
  const std::string cut = whole.substr(0, whole.find("b.h"));
  EXPECT_TRUE(
      Fails(Summarized(cut, Grouping::kHeader), Code::kDataLoss, "a.json", "cut off", "recover"));
  const Summary summary = Ok(Summarized(cut, Grouping::kHeader, {.recover = true}));
  EXPECT_NE(summary.Find("a.h"), nullptr);
  EXPECT_EQ(summary.diagnostics.at(0).code, "damaged_file");
}

TEST(ClangTrace, BadEventsAndLimitsAreNamed) {
  EXPECT_TRUE(
      Fails(Summarized(Trace(Event("Source", -1, 2)), Grouping::kLabel), Code::kDataLoss, "ts"));
  EXPECT_TRUE(Fails(Summarized(Trace(R"({"ph":"e","name":"Source"},)"), Grouping::kLabel),
                    Code::kDataLoss, "has not begun"));
  EXPECT_TRUE(Fails(Summarized(Trace(Event("Source", 1, 2, std::string(500, 'a'))),
                               Grouping::kLabel, {.limits = {.document_bytes = 400}}),
                    Code::kResourceExhausted, "document_bytes"));
  EXPECT_TRUE(Fails(Summarized(Trace(Event("Source", 1, 2)), Grouping::kMacro),
                    Code::kInvalidArgument, "cannot be grouped by macro"));
}

TEST(ClangTrace, AnySpansComeOutNested) {
  std::mt19937 random(16);
  for (int round = 0; round < 300; ++round) {
    std::vector<clang::Span> spans(1 + (random() % 12));
    for (clang::Span& span : spans) {
      span.start = random() % 30 * 1000;
      span.end = span.start + (random() % 20 * 1000);
      span.is_pair = random() % 3 == 0;
    }
    const std::vector<clang::Span> nested = clang::Nested(spans);
    ASSERT_EQ(nested.size(), spans.size());
    for (size_t later = 0; later < nested.size(); ++later) {
      ASSERT_LE(nested[later].start, nested[later].end);
      for (size_t earlier = 0; earlier < later; ++earlier) {
        const bool is_inside = nested[earlier].start >= nested[later].start &&
                               nested[earlier].end <= nested[later].end;
        ASSERT_TRUE(is_inside || nested[earlier].end <= nested[later].start) << "round " << round;
      }
    }
  }
}

TEST(PathText, AgreesWithTheStandardLibrary) {
  std::mt19937 random(16);
  constexpr std::array kParts = {"a/", "bc/", "../", "./", "/"};
  for (int round = 0; round < 2000; ++round) {
    std::string path;
    for (size_t count = random() % 7; count > 0; --count)
      path += kParts.at(random() % kParts.size());
    path += "x.h";
    ASSERT_EQ(NormalPath(path), std::filesystem::path(path).lexically_normal().native()) << path;
  }
}

}  // namespace
}  // namespace perfkit::test
