#include <string>
#include <vector>

#include "base/text/text.h"
#include "perfkit/parsers/event_reader.h"
#include "support/profiles.h"
#include "support/raw_profile.h"

namespace perfkit::test {
namespace {

using absl::StatusCode;
using testing::ElementsAre;

absl::StatusOr<std::vector<std::string>> Listed(const Profile& profile,
                                                EventOrder order = EventOrder::kForwards) {
  std::vector<std::string> lines;
  const absl::Status status = ForEachEvent(profile, order, [&](const Event& event) {
    std::string line = Cat(event.kind, " ", event.label);
    for (const std::string_view argument : event.arguments) line += Cat("|", argument);
    if (event.payload == EventPayload::kInterval) line += Cat(" ", event.start, "..", event.end);
    if (event.payload == EventPayload::kInstant) line += Cat(" at ", event.start);
    if (event.payload == EventPayload::kInteger) line += Cat(" = ", event.value);
    lines.push_back(Cat(line, " on ", event.thread));
    return true;
  });
  if (!status.ok()) return status;
  return lines;
}

// The label and arguments that `id` reads as.
absl::StatusOr<std::string> TextOf(RawProfile raw, uint64_t id, const ReadOptions& options = {}) {
  raw.Event(raw.String("K"), id, 0, 0, RawProfile::kInstant);
  const auto lines = Listed(Ok(Profile::Read(OwnBytes(raw.Bytes(), "raw"), options)));
  if (!lines.ok()) return lines.status();
  return lines->back().substr(2, lines->back().rfind(" at ") - 2);
}

void ThreePayloads(ProfileWriter& writer) {
  const std::vector<std::string_view> arguments = {"demo::f", "", "é"};
  writer.Add({.kind = "Query",
              .label = "typeck",
              .arguments = arguments,
              .thread = 4,
              .start = 0x1234'0000'0001,
              .end = 0xABCD'0000'0002});
  writer.Instant("QueryCacheHit", "type_of", 5, 77);
  writer.Integer("ArtifactSize", "object_file", 6, 0xFFFF'FFFF'FFFD);
}

TEST(ProfileWriter, RoundTripsAtAnyPageSize) {
  const Metadata metadata{.start_time = UINT64_MAX,
                          .process_id = 7,
                          .cmd = "rustc \"é\" \\u{1} \\' ",
                          .counter = InstructionCounter()};
  for (const uint32_t page_bytes : {1, 7, 32, 1 << 18}) {
    const Profile profile =
        MakeProfile(ThreePayloads, {.metadata = metadata, .page_bytes = page_bytes});
    EXPECT_EQ(profile.metadata(), metadata);
    EXPECT_EQ(profile.unit().name, "instructions");
    EXPECT_THAT(Ok(Listed(profile)),
                ElementsAre("Query typeck|demo::f||é 20014547599361..188896956645378 on 4",
                            "QueryCacheHit type_of at 77 on 5",
                            "ArtifactSize object_file = 281474976710653 on 6"));
  }
}

TEST(ProfileWriter, RefusesWhatTheFormatCannotHold) {
  const auto outcome = [](const Event& event, uint32_t page_bytes = 64) {
    StringSink sink;
    ProfileWriter writer(sink, {.page_bytes = page_bytes});
    writer.Add(event);
    return writer.Finish();
  };
  EXPECT_TRUE(Fails(outcome({.label = "a\x1Ez"}), StatusCode::kInvalidArgument, "separator"));
  EXPECT_TRUE(Fails(outcome({.end = uint64_t{1} << 48}), StatusCode::kInvalidArgument, "48 bits"));
  EXPECT_TRUE(Fails(outcome({.start = 2, .end = 1}), StatusCode::kInvalidArgument, "ends before"));
  EXPECT_TRUE(Fails(outcome({}, 0), StatusCode::kInvalidArgument, "page_bytes"));
}

TEST(EventReader, ReadsBackwardsAndByIndexAcrossBlocks) {
  const Profile profile = MakeProfile([](ProfileWriter& writer) {
    for (uint64_t i = 0; i < 9000; ++i) writer.Integer("K", Cat("n", i % 10), 0, i);
  });
  EXPECT_EQ(Ok(Listed(profile, EventOrder::kBackwards)).front(), "K n9 = 8999 on 0");
  EventReader reader(profile);
  for (const uint64_t index : {8999, 0, 4096, 4095, 8192})
    EXPECT_EQ(Ok(reader.Read(index)).value, index);
  EXPECT_TRUE(Fails(reader.Read(9000), StatusCode::kOutOfRange, "no event 9000"));
}

class EachVersion : public testing::TestWithParam<uint32_t> {};
INSTANTIATE_TEST_SUITE_P(Strings, EachVersion, testing::Values(8, 9));

TEST_P(EachVersion, FollowReferencesWhoseIdsHoldMarkerBytes) {
  RawProfile raw(GetParam());
  raw.Map(0xFFFE, raw.String("type"));
  const uint64_t label = raw.String(raw.Reference(0xFFFE) + "ck");
  const uint64_t id = raw.String(raw.Reference(label) + "\x1E" + raw.Reference(0xFFFE) + "\x1Etwo");
  EXPECT_EQ(Ok(TextOf(raw, id)), "typeck|type|two");
}

TEST_P(EachVersion, TakeTheLaterIndexEntry) {
  for (const uint64_t virtual_id : {3, 100'000'000}) {
    RawProfile raw(GetParam());
    raw.Map(virtual_id, raw.String("earlier"));
    raw.Map(virtual_id, raw.String("later"));
    EXPECT_EQ(Ok(TextOf(raw, virtual_id)), "later");
  }
}

TEST_P(EachVersion, StraddleTheReadersBlocks) {
  for (size_t padding = 32'690; padding < 32'720; ++padding) {
    RawProfile raw(GetParam());
    const uint64_t label = raw.String("label");
    raw.String(std::string(padding, 'p'));
    const uint64_t id = raw.String(raw.Reference(label) + "\x1Etext");
    ASSERT_EQ(Ok(TextOf(raw, id)), "label|text") << padding;
  }
}

TEST_P(EachVersion, ThatLeadNowhereAreUnknown) {
  RawProfile raw(GetParam());
  for (const uint64_t id : {5, 100'000'002, 100'000'003, 2'000'000'000}) {
    EXPECT_EQ(Ok(TextOf(raw, id)), "<unknown>") << id;
  }
  const uint64_t id = raw.String("in " + raw.Reference(5));
  EXPECT_EQ(Ok(TextOf(raw, id)), "in <unknown>");
}

TEST(Strings, KeepOddLabelsAndReplaceInvalidUtf8) {
  RawProfile raw;
  const uint64_t empty = raw.String("");
  const uint64_t odd = raw.String("a\x01 \xC3");
  EXPECT_EQ(Ok(TextOf(raw, empty)), "");
  EXPECT_EQ(Ok(TextOf(raw, odd)), "a\x01 �");
}

TEST(Strings, InACycleAreInvalid) {
  RawProfile raw;
  const uint64_t id = raw.String(raw.Reference(raw.NextId()) + raw.Reference(raw.NextId()));
  EXPECT_EQ(Ok(TextOf(raw, id)), "<invalid>");
}

TEST(Strings, ThatDoubleAtEachReferenceAreRefused) {
  for (const char* seed : {"", "x"}) {
    RawProfile raw;
    uint64_t id = raw.String(seed);
    for (int i = 0; i < 60; ++i) id = raw.String(raw.Reference(id) + raw.Reference(id));
    EXPECT_TRUE(Fails(TextOf(raw, id), StatusCode::kResourceExhausted, "raw: ", "string_bytes"));
  }
}

TEST(EventReader, DoesNotCountReadingAgainAsExpansion) {
  RawProfile raw;
  uint64_t costly = raw.String("");
  for (int times = 0; times < 14; ++times) {
    costly = raw.String(raw.Reference(costly) + raw.Reference(costly));
  }
  raw.Event(raw.String("Query"), raw.String("q\x1E" + raw.Reference(costly)), 0, 0, 1);
  EventReader reader(Ok(Profile::Read(OwnBytes(raw.Bytes()))));
  for (int times = 0; times < 40; ++times) ASSERT_OK(reader.Read(0));
}

TEST(Strings, HaveALimitTogetherToo) {
  RawProfile raw;
  const uint64_t large = raw.String(std::string(1000, 'x'));
  for (uint64_t id = 0; id < 100; ++id) raw.Map(id, raw.String(raw.Reference(large) + Cat(id)));
  EXPECT_TRUE(Fails(TextOf(raw, 0, {.limits = {.label_bytes = 50'000}}),
                    StatusCode::kResourceExhausted, "label_bytes"));
}

TEST(Metadata, TakesRustsEscapes) {
  const RawProfile raw(
      8,
      R"({ "start_time": 5, "process_id": 6, "cmd": "rustc --crate-name x it\'s caf\u{e9} \u{1f600}\u{0}\t\"q\" \\u{41} \\\' " })");
  const Metadata metadata = *Ok(Profile::Read(OwnBytes(raw.Bytes()))).metadata();
  using namespace std::string_literals;
  EXPECT_EQ(metadata.cmd, "rustc --crate-name x it's café 😀\0\t\"q\" \\u{41} \\' "s);
  EXPECT_EQ(metadata.CrateName(), "x");
  EXPECT_TRUE(metadata.counter.unit().is_time());
}

}  // namespace
}  // namespace perfkit::test
