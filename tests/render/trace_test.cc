// The Perfetto format's content is tested end to end, with a reader made from Perfetto's schema.
#include "perfkit/render/trace.h"

#include <set>

#include "base/text/text.h"
#include "render/fixtures.h"

namespace perfkit::test {
namespace {

using testing::ElementsAre;
using testing::Field;
using testing::HasSubstr;

struct Written {
  TraceResult result;
  std::string bytes;

  std::vector<JsonValue> Records() const { return Ok(JsonValue::Parse(bytes, "trace")).Items(); }

  std::vector<std::string> Slices() const {
    std::vector<std::string> slices;
    for (const JsonValue& record : Records()) {
      if (record["ph"].Text() != "X") continue;
      slices.push_back(Cat(record["name"].Text(), " ", record["ts"].Unsigned(), "+",
                           record["dur"].Unsigned(), " on ", record["tid"].Unsigned()));
    }
    return slices;
  }
};

Written Trace(const ProfileSet& profiles, const TraceOptions& options = {}) {
  StringSink sink;
  TraceResult result = Ok(WriteTrace(profiles, options, sink));
  return {.result = std::move(result), .bytes = sink.Take()};
}

auto HasCode(const std::string& code) { return Field(&Diagnostic::code, code); }

Profile RandomLengths(uint32_t seed) {
  return MakeProfile([&](ProfileWriter& writer) {
    std::mt19937 random(seed);
    for (uint64_t i = 0, time = 0; i < 300; ++i) {
      const uint64_t start = time;
      time += random() % (1'000 << (random() % 14));
      writer.Interval("Query", Cat("query_", random() % 100), 0, start, time);
    }
  });
}

TEST(Trace, HasCroxsRecords) {
  const auto script = [](ProfileWriter& writer) {
    const std::vector<std::string_view> arguments = {"a\"b", "c"};
    writer.Add(
        {.kind = "Query", .label = "x\n", .arguments = arguments, .thread = 2, .end = 5'000});
    writer.Instant("QueryCacheHit", "hit", 2, 6'000);
    writer.Integer("ArtifactSize", "size", 2, 9);
    writer.Interval("GenericActivity", "y", 3, 1'000, 2'000);
  };
  const Metadata metadata{.start_time = 7'000, .process_id = 42, .cmd = "rustc --crate-name demo "};
  EXPECT_EQ(
      Trace(MakeProfile(script, {.metadata = metadata})).bytes,
      R"([{"name":"x\n","cat":"Query","ph":"X","ts":7,"dur":5,"pid":42,"tid":2,"args":{"arg0":"a\"b","arg1":"c"}},
{"name":"y","cat":"GenericActivity","ph":"X","ts":8,"dur":1,"pid":42,"tid":3,"args":null},
{"name":"process_name","cat":"","ph":"M","ts":0,"pid":42,"tid":0,"args":{"name":"demo"}},
{"name":"process_sort_index","cat":"","ph":"M","ts":0,"pid":42,"tid":0,"args":{"sort_index":7}}]
)");
}

TEST(Trace, RoundingKeepsAChildInItsParent) {
  const Profile profile = MakeProfile([](ProfileWriter& writer) {
    writer.Interval("Query", "child", 0, 1'000, 2'000);
    writer.Interval("Query", "parent", 0, 900, 2'100);
  });
  EXPECT_THAT(Trace(profile).Slices(), ElementsAre("child 1+1 on 0", "parent 0+2 on 0"));
}

TEST(Trace, TimesAreExactAtEveryMagnitude) {
  std::vector<std::string> expected;
  const Profile profile = MakeProfile([&](ProfileWriter& writer) {
    for (uint64_t power = 10; power <= 100'000'000'000; power *= 10) {
      for (const uint64_t time : {power - 1, power, power + 1}) {
        writer.Interval("Query", "q", 0, time * 1'000, time * 1'000);
        expected.push_back(Cat("q ", time, "+0 on 0"));
      }
    }
  });
  EXPECT_EQ(Trace(profile).Slices(), expected);
}

TEST(Trace, OverlapsAreClippedAsInTheSummary) {
  const Written trace = Trace(MakeProfile([](ProfileWriter& writer) {
    writer.Interval("Query", "a", 0, 10'000, 50'000);
    writer.Interval("Query", "b", 0, 40'000, 95'000);
    writer.Interval("Query", "outer", 0, 0, 100'000);
  }));
  EXPECT_THAT(trace.Slices(), ElementsAre("a 10+30 on 0", "b 40+55 on 0", "outer 0+100 on 0"));
  EXPECT_THAT(trace.result.diagnostics, ElementsAre(HasCode("overlapping_intervals")));
}

TEST(Trace, MinimumDurationGoesByTheRecordedLength) {
  const Profile profile = MakeProfile([](ProfileWriter& writer) {
    writer.Interval("Query", "short", 0, 500, 2'499);
    writer.Interval("Query", "enough", 0, 3'000, 5'000);
  });
  const Written trace = Trace(profile, {.minimum_duration = 2});
  EXPECT_THAT(trace.Slices(), ElementsAre("enough 3+2 on 0"));
  EXPECT_EQ(trace.result.intervals_dropped, 1);
}

TEST(Trace, AFinishedThreadPassesItsLaneOn) {
  const Profile profile = MakeProfile([](ProfileWriter& writer) {
    writer.Interval("Query", "first", 8, 1'000, 2'000);
    writer.Interval("Query", "touching", 9, 2'000, 5'000);
    writer.Interval("Query", "after", 3, 3'000, 6'000);
    writer.Interval("Query", "main", 7, 0, 9'000);
  });
  EXPECT_THAT(
      Trace(profile, {.collapse_threads = true}).Slices(),
      ElementsAre("first 1+1 on 1", "touching 2+3 on 2", "after 3+3 on 1", "main 0+9 on 0"));
}

TEST(Trace, CountsAreWrittenRawAndSaidToBeCounts) {
  const Written trace = Trace(MakeProfile(InnerAndOuter, CountingInstructions()));
  EXPECT_THAT(trace.Slices(), ElementsAre("inner 20+30 on 0", "outer 0+100 on 0"));
  EXPECT_THAT(trace.bytes, HasSubstr("instructions, not time"));
  EXPECT_THAT(trace.result.diagnostics, ElementsAre(HasCode("counts_as_time")));
}

TEST(Trace, ASetSkipsABadMemberAndKeepsEqualPidsApart) {
  ProfileSet profiles;
  profiles.Add(OwnBytes("rubbish", "bad.mm_profdata"));
  for (uint32_t seed = 0; seed < 3; ++seed) profiles.Add(RandomLengths(seed));
  const Written trace = Trace(profiles, {.threads = 1});
  std::set<uint64_t> pids;
  for (const JsonValue& record : trace.Records()) pids.insert(record["pid"].Unsigned());
  EXPECT_EQ(pids.size(), 3);
  EXPECT_EQ(trace.result.intervals_kept, 900);
  EXPECT_THAT(trace.result.diagnostics, ElementsAre(HasCode("skipped_file")));
  EXPECT_EQ(Trace(profiles, {.threads = 3}).bytes, trace.bytes);
}

TEST(Trace, ASetHasOneUnit) {
  ProfileSet profiles(MakeProfile(InnerAndOuter));
  profiles.Add(MakeProfile(InnerAndOuter, CountingInstructions()));
  StringSink sink;
  EXPECT_TRUE(
      Fails(WriteTrace(profiles, {}, sink), absl::StatusCode::kFailedPrecondition, "instructions"));
}

class EitherTrace : public testing::TestWithParam<TraceFormat> {};
INSTANTIATE_TEST_SUITE_P(Trace, EitherTrace,
                         testing::Values(TraceFormat::kChrome, TraceFormat::kPerfetto));

TEST_P(EitherTrace, ABudgetIsMetAndNearlyUsedUp) {
  const TraceFormat format = GetParam();
  for (uint32_t seed = 1; seed <= 8; ++seed) {
    const Profile profile = RandomLengths(seed);
    const uint64_t budget = Trace(profile, {.format = format}).bytes.size() * seed / 12;
    const auto [result, bytes] = Trace(profile, {.format = format, .max_size = budget});
    EXPECT_LE(bytes.size(), budget);
    EXPECT_GT(bytes.size(), budget * 8 / 10);
    EXPECT_EQ(result.intervals_kept + result.intervals_dropped, 300);
    EXPECT_EQ(Trace(profile, {.format = format, .minimum_duration = result.minimum_duration}).bytes,
              bytes);
    ASSERT_THAT(result.diagnostics, ElementsAre(HasCode("trace_trimmed")));
    EXPECT_THAT(result.diagnostics[0].message,
                HasSubstr(Cat(result.intervals_dropped, " of 300 intervals")));
  }
}

TEST_P(EitherTrace, ABudgetThatFitsExactlyDropsNothing) {
  const Profile profile = RandomLengths(1);
  const std::string whole = Trace(profile, {.format = GetParam()}).bytes;
  const Written trace = Trace(profile, {.format = GetParam(), .max_size = whole.size()});
  EXPECT_EQ(trace.bytes, whole);
  EXPECT_TRUE(trace.result.diagnostics.empty());
}

TEST_P(EitherTrace, AHopelessBudgetWritesNothing) {
  StringSink sink;
  EXPECT_TRUE(Fails(WriteTrace(RandomLengths(1), {.format = GetParam(), .max_size = 50}, sink),
                    absl::StatusCode::kFailedPrecondition, "50 B"));
  EXPECT_EQ(sink.bytes(), "");
}

TEST_P(EitherTrace, StopsWhenCancelledOrTheSinkFails) {
  const Profile profile = RandomLengths(1);
  FullDisk full;
  EXPECT_TRUE(Fails(WriteTrace(profile, {.format = GetParam()}, full),
                    absl::StatusCode::kResourceExhausted));
  EXPECT_TRUE(Fails(WriteTrace(profile, {.format = GetParam(), .monitor = Cancelled()}, full),
                    absl::StatusCode::kCancelled));
}

}  // namespace
}  // namespace perfkit::test
