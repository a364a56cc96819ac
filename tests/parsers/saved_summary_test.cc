#include "perfkit/parsers/saved_summary.h"

#include "perfkit/analysis/summarize.h"
#include "support/profiles.h"

namespace perfkit::test {
namespace {

using absl::StatusCode;

absl::StatusOr<Summary> Read(std::string text) {
  return ReadSummaryJson(OwnBytes(std::move(text), "s.json"));
}

std::string Written(const Summary& summary) {
  StringSink sink;
  EXPECT_OK(WriteSummaryJson(summary, sink));
  return sink.Take();
}

// Every later release must read this file as it stands.
constexpr std::string_view kFormatOne =
    R"({"format_version":1,"unit":"ns","by":"item","query_data":[{"label":"demo::f","time":{"secs":1,"nanos":2},)"
    R"("self_time":{"secs":0,"nanos":3},"number_of_cache_misses":4,"number_of_cache_hits":5000000000,)"
    R"("invocation_count":6,"blocked_time":{"secs":0,"nanos":7},"incremental_load_time":{"secs":0,"nanos":8},)"
    R"("incremental_hashing_time":{"secs":0,"nanos":9},"instance_count":10,)"
    R"("phases":[{"name":"typeck","self_time":{"secs":0,"nanos":3}}]}],)"
    R"("artifact_sizes":[{"label":"object_file","value":11}],"total_time":{"secs":12,"nanos":0},)"
    R"("wall_time":{"secs":0,"nanos":13},"event_count":14,"sections":[{"name":"Linker","value":15}],)"
    R"("metadata":{"start_time":16,"process_id":17,"cmd":"rustc ","counter":{"name":"wall-time","units":[["ns",1]]}},)"
    R"("crates":[{"label":"demo 1.0 - bin","name":"demo","version":"1.0","role":"bin","start_time":16,)"
    R"("wall_time":{"secs":0,"nanos":13},"total_time":{"secs":12,"nanos":0},"self_time":{"secs":0,"nanos":3},"sections":[]}],)"
    R"("diagnostics":[{"code":"odd","message":"Odd"}]})"
    "\n";

TEST(SavedSummary, FormatOneReadsWhole) {
  const Summary summary = Ok(Read(std::string(kFormatOne)));
  EXPECT_EQ(summary.rows.at(0).time, 1'000'000'002U);
  EXPECT_EQ(summary.rows.at(0).number_of_cache_hits, 5'000'000'000U);
  std::string with_added_key(kFormatOne);
  with_added_key.insert(with_added_key.find(R"("query_data")"), R"("compiler":"rustc",)");
  EXPECT_EQ(Written(summary), with_added_key);
}

constexpr std::string_view kMeasureme = R"({
  "query_data": [
    {"label": "a", "self_time": {"secs": 0, "nanos": 1}},
    {"label": "b", "self_time": {"secs": 0, "nanos": 2}, "later_key": []}
  ],
  "total_time": {"secs": 0, "nanos": 3}
})";

TEST(SavedSummary, MeasuremesReadsAsPeopleSaveIt) {
  std::string utf16 = "\xFF\xFE";
  for (const char byte : kMeasureme) utf16 += {byte, '\0'};
  for (const std::string& text :
       {std::string(kMeasureme), "\xEF\xBB\xBF\r\n\r\n" + std::string(kMeasureme) + "\r\n",
        utf16}) {
    ProfileSet set;
    set.Add(OwnBytes(text));
    const Summary summary = Ok(Summarize(set));
    EXPECT_EQ(summary.rows.at(0).label, "b");
    EXPECT_EQ(summary.total_time, 3U);
    EXPECT_EQ(summary.wall_time, std::nullopt);
  }
}

TEST(SavedSummary, BadFilesNameTheCause) {
  EXPECT_TRUE(
      Fails(Read("{\n\"query_data\": [,"), StatusCode::kDataLoss, "s.json: line 2: not JSON"));
  EXPECT_TRUE(
      Fails(Read("{}"), StatusCode::kDataLoss, "query_data is missing", "summarize --json"));
  EXPECT_TRUE(Fails(Read(R"({"query_data":[{"label":"a","self_time":{"secs":-1,"nanos":0}}]})"),
                    StatusCode::kDataLoss, "query_data[0].self_time.secs must be a whole number"));
  EXPECT_TRUE(Fails(Read(R"({"query_data":[],"total_time":{"secs":99999999999,"nanos":0}})"),
                    StatusCode::kDataLoss, "total_time must be under"));
  EXPECT_TRUE(Fails(Read(R"({"format_version":2})"), StatusCode::kFailedPrecondition, "version 2",
                    "newer perfkit"));
  EXPECT_TRUE(Fails(Read(std::string(100'000, '[') + std::string(100'000, ']')),
                    StatusCode::kDataLoss, "an object"));

  Summary twice = Ok(Read(std::string(kMeasureme)));
  twice.rows[1].label = twice.rows[0].label;
  EXPECT_TRUE(Fails(Read(Written(twice)), StatusCode::kDataLoss, "query_data[1].label"));
}

}  // namespace
}  // namespace perfkit::test
