#include <random>
#include <string>

#include "base/text/text.h"
#include "perfkit/analysis/call_tree.h"
#include "perfkit/analysis/summarize.h"
#include "perfkit/base/error_location.h"
#include "perfkit/parsers/event_reader.h"
#include "support/profiles.h"
#include "support/raw_profile.h"

namespace perfkit::test {
namespace {

using absl::StatusCode;

absl::StatusOr<Profile> Read(std::string bytes, bool recover = false) {
  return Profile::Read(OwnBytes(std::move(bytes), "p.mm_profdata"), {.recover = recover});
}

void ExpectRecovered(const std::string& bytes, uint64_t event_count) {
  const Profile profile = Ok(Read(bytes, /*recover=*/true));
  EXPECT_EQ(profile.event_count(), event_count);
  ASSERT_EQ(profile.diagnostics().size(), 1U);
  EXPECT_EQ(profile.diagnostics()[0].code, "damaged_file");
}

TEST(Damage, WrongHeadersAreNamed) {
  for (const bool recover : {false, true}) {
    EXPECT_TRUE(Fails(Read("", recover), StatusCode::kDataLoss, "p.mm_profdata: ", "empty"));
    EXPECT_TRUE(Fails(Read("MMPD", recover), StatusCode::kDataLoss, "cut off"));
    EXPECT_TRUE(Fails(Read("hello, world", recover), StatusCode::kDataLoss, "not a self-profile"));
    EXPECT_TRUE(Fails(Read("MMES1234", recover), StatusCode::kDataLoss, "before format 8"));
    EXPECT_TRUE(Fails(Read(RawProfile(7).Bytes(), recover), StatusCode::kDataLoss, "version 7",
                      "newer rustc"));
    EXPECT_TRUE(Fails(Read(RawProfile(10).Bytes(), recover), StatusCode::kDataLoss, "version 10",
                      "8 and 9"));
  }
}

TEST(Damage, BrokenPagesGiveTheirOffsetAndRecover) {
  using namespace std::string_literals;
  const std::string sound = ProfileBytes(InnerAndOuter);
  for (const std::string& tail : {"\x07garbage"s, "\0\0\0\0\0"s, "\0\x40"s, "\0\x40\0\0\0cut"s}) {
    const auto result = Read(sound + tail);
    EXPECT_TRUE(Fails(result, StatusCode::kDataLoss, Cat("offset ", sound.size()), "`recover`"));
    EXPECT_EQ(LocationOf(result.status()).offset, sound.size());
    ExpectRecovered(sound + tail, 2);
  }
}

TEST(Damage, PartialRecordsAreNotAWholeProfile) {
  for (const size_t tag : {0, 2}) {
    RawProfile raw;
    raw.stream(tag) += "abc";
    EXPECT_TRUE(Fails(Read(raw.Bytes()), StatusCode::kDataLoss, "inside a record"));
    ExpectRecovered(raw.Bytes(), 0);
  }
}

TEST(Damage, MissingOrBadMetadataRecoversWithoutAny) {
  for (const char* metadata : {"", "{not json", R"({"process_id": "x"})"}) {
    const std::string bytes = RawProfile(9, metadata).Bytes();
    EXPECT_TRUE(
        Fails(Read(bytes), StatusCode::kDataLoss, "p.mm_profdata: ", "metadata", "`recover`"));
    EXPECT_EQ(Ok(Read(bytes, /*recover=*/true)).metadata(), std::nullopt);
  }
}

TEST(Damage, KilledCompilerLeavesTimesWithoutNames) {
  RawProfile raw;
  raw.Event(raw.String("Query"), 1, 0, 10, 40);
  raw.stream(1).clear();
  raw.stream(2).clear();
  EXPECT_TRUE(Fails(Read(raw.Bytes()), StatusCode::kDataLoss, "before it wrote any names"));
  const Summary summary = Ok(Summarize(Ok(Read(raw.Bytes(), /*recover=*/true))));
  EXPECT_EQ(summary.Find("<unknown>")->self_time, 30U);
  EXPECT_TRUE(summary.unit.is_time());
}

std::string SmallProfile() {
  return ProfileBytes(
      [](ProfileWriter& writer) {
        const std::vector<std::string_view> item = {"demo::f"};
        writer.Add({.kind = "Query", .label = "typeck", .arguments = item, .start = 25, .end = 30});
        writer.Instant("QueryCacheHit", "inner", 0, 40);
        InnerAndOuter(writer);
      },
      {.page_bytes = 50});
}

// Whatever opens must analyse, and its parts must still add up.
bool OpensAndAddsUp(const std::string& bytes, bool recover) {
  const auto profile = Read(bytes, recover);
  if (!profile.ok()) {
    EXPECT_TRUE(Fails(profile, StatusCode::kDataLoss, "p.mm_profdata: "));
    return false;
  }
  const Summary summary = Ok(Summarize(*profile));
  EXPECT_LE(summary.Totals().self_time, summary.total_time);
  EXPECT_EQ(Ok(BuildCallTree(*profile)).InclusiveCosts()[0], summary.total_time);
  EXPECT_OK(ForEachEvent(*profile, EventOrder::kForwards, [](const Event&) { return true; }));
  return true;
}

TEST(Damage, CutAtEveryByte) {
  const std::string whole = SmallProfile();
  size_t recovered = 0;
  for (size_t size = 0; size < whole.size(); ++size) {
    EXPECT_FALSE(OpensAndAddsUp(whole.substr(0, size), /*recover=*/false)) << size;
    recovered += OpensAndAddsUp(whole.substr(0, size), /*recover=*/true) ? 1 : 0;
  }
  EXPECT_GT(recovered, 100U);
}

TEST(Damage, RandomBytesChanged) {
  std::mt19937 random(3);
  size_t opened = 0;
  for (int round = 0; round < 600; ++round) {
    std::string bytes = SmallProfile();
    for (int i = 0; i < 3; ++i) bytes[random() % bytes.size()] = static_cast<char>(random());
    opened += OpensAndAddsUp(bytes, /*recover=*/true) ? 1 : 0;
  }
  EXPECT_GT(opened, 300U);
}

}  // namespace
}  // namespace perfkit::test
