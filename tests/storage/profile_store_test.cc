#include "perfkit/storage/profile_store.h"

#include "base/status.h"
#include "perfkit/base/atomic_file.h"
#include "perfkit/base/compression.h"
#include "stores.h"
#include "support/profiles.h"

namespace perfkit::test {
namespace {

using absl::StatusCode;
using testing::ElementsAre;
using testing::Field;
using testing::IsEmpty;

ProfileId Legacy(std::optional<uint64_t> collection, std::string benchmark = "syn") {
  return {"7",
          std::move(benchmark),
          BuildProfile::kOpt,
          {Scenario::Kind::kIncrPatched, "add fn"},
          LegacyLayout{collection}};
}

ProfileId Current(std::optional<uint32_t> threads) {
  return {.artifact = "1.95.0",
          .benchmark = "syn",
          .layout = TargetLayout{"x86_64-unknown-linux-gnu", CodegenBackend::kLlvm, threads}};
}

// Its event count tells it from the others.
std::string WithEvents(uint64_t count) {
  return ProfileBytes([&](ProfileWriter& writer) {
    for (uint64_t i = 0; i < count; ++i) writer.Interval("Query", "q", 0, 2 * i, 2 * i + 1);
  });
}

// 0 when it is not stored.
uint64_t EventsIn(const ProfileStore& store, const ProfileId& id) {
  const std::optional<Profile> profile = Ok(store.Get(id));
  return profile ? profile->event_count() : 0;
}

std::string Packed(Compression compression, std::string_view bytes) {
  StringSink sink;
  const auto compressor = Ok(Compressor::Create(compression, sink));
  EXPECT_OK(compressor->Write(bytes));
  EXPECT_OK(compressor->Finish());
  return sink.Take();
}

Compression CompressionAt(BlobStore& blobs, const std::string& key) {
  return Ok(Decompress(Ok(blobs.Get(key, {})))).compression;
}

TEST_P(EveryStore, AProfileComesBackInBothLayouts) {
  const std::string bytes = WithEvents(3);
  const ProfileStore site(reader);
  for (const ProfileId& id : {Legacy(1), Current(8)}) {
    EXPECT_FALSE(Ok(site.GetRaw(id)).has_value());
    EXPECT_EQ(EventsIn(site, id), 0);
    const StoredProfile stored = Ok(ProfileStore(writer).Put(id, BorrowBytes(bytes)));
    EXPECT_EQ(Ok(ReadAll(*Ok(site.GetRaw(id)).value().source)), bytes);
    EXPECT_EQ(EventsIn(site, id), 3);
    EXPECT_THAT(Ok(site.List({.artifact = id.artifact})), ElementsAre(stored));
  }
}

TEST_P(EveryStore, OnlyLocalProfilesArePlainAndOnlyByDefault) {
  const std::string bytes = WithEvents(3);
  for (const bool compress : {false, true}) {
    for (const Compression input : {Compression::kNone, Compression::kSnappy, Compression::kGzip}) {
      const ProfileStore store(writer, {.compress_local = compress});
      const StoredProfile stored = Ok(store.Put(Legacy(1), OwnBytes(Packed(input, bytes))));
      EXPECT_EQ(CompressionAt(*reader, stored.key),
                GetParam() == "local" && !compress ? Compression::kNone : Compression::kSnappy);
      EXPECT_EQ(Ok(ReadAll(*Ok(ProfileStore(reader).GetRaw(Legacy(1))).value().source)), bytes);
    }
  }
}

TEST_P(EveryStore, AReadFallsBackToTheKeyWithoutThreadsButARemovalDoesNot) {
  const ProfileStore store(writer);
  ASSERT_OK(store.Put(Current(std::nullopt), OwnBytes(WithEvents(1))));
  ASSERT_OK(store.Put(Current(8), OwnBytes(WithEvents(8))));
  EXPECT_EQ(EventsIn(ProfileStore(reader), Current(8)), 8);
  EXPECT_EQ(EventsIn(ProfileStore(reader), Current(4)), 1);

  EXPECT_EQ(Ok(store.Remove(Current(8))), Ok(KeyOf(Current(8))));
  EXPECT_EQ(Ok(store.Remove(Current(8))), std::nullopt);
  EXPECT_EQ(EventsIn(ProfileStore(reader), Current(8)), 1);
}

TEST_P(EveryStore, NoCollectionMeansTheHighestByNumber) {
  const ProfileStore store(writer);
  EXPECT_EQ(EventsIn(ProfileStore(reader), Legacy(std::nullopt)), 0);
  for (const uint64_t collection : {9, 10, 2}) {
    ASSERT_OK(store.Put(Legacy(collection), OwnBytes(WithEvents(collection))));
  }
  ASSERT_OK(store.Put(Legacy(99, "syn-2"), OwnBytes(WithEvents(99))));
  EXPECT_EQ(EventsIn(ProfileStore(reader), Legacy(std::nullopt)), 10);
  EXPECT_EQ(Ok(store.Remove(Legacy(std::nullopt))), Ok(KeyOf(Legacy(10))));
  EXPECT_EQ(EventsIn(ProfileStore(reader), Legacy(std::nullopt)), 9);
  EXPECT_TRUE(Fails(store.Put(Legacy(std::nullopt), OwnBytes(WithEvents(1))),
                    StatusCode::kInvalidArgument, "needs a collection"));
}

TEST_P(EveryStore, AListHoldsOnlyTheProfilesAskedFor) {
  for (const ProfileId& id : {Legacy(1), Legacy(1, "syn-2"), Current(1)}) {
    ASSERT_OK(ProfileStore(writer).Put(id, OwnBytes(WithEvents(1))));
  }
  ASSERT_OK(writer->Put("self-profile/7/syn/notes.txt", *OwnBytes("x"), {}));
  const auto is = [](const ProfileId& id) { return Field(&StoredProfile::id, id); };
  const ProfileStore site(reader);
  EXPECT_THAT(Ok(site.List()), ElementsAre(is(Current(1)), is(Legacy(1)), is(Legacy(1, "syn-2"))));
  EXPECT_THAT(Ok(site.List({.benchmark = "syn"})), ElementsAre(is(Current(1)), is(Legacy(1))));
  EXPECT_THAT(Ok(site.List({"7", "syn"})), ElementsAre(is(Legacy(1))));
  EXPECT_THAT(Ok(site.List({.artifact = "1"})), IsEmpty());
}

TEST_P(EveryStore, OnlyAWholeProfileIsStored) {
  const ProfileStore store(writer);
  ASSERT_OK(store.Put(Legacy(1), OwnBytes(WithEvents(1))));

  const std::string whole = WithEvents(20'000);
  std::string bad_checksum = Packed(Compression::kSnappy, whole);
  bad_checksum[bad_checksum.size() / 3] ^= 1;
  const std::string twice = Packed(Compression::kGzip, Packed(Compression::kSnappy, whole));
  for (const std::string& bytes : {std::string(), std::string("text"),
                                   whole.substr(0, whole.size() - 1), bad_checksum, twice}) {
    const auto result = store.Put(Legacy(1), BorrowBytes(bytes, "input"), {.recover = true});
    EXPECT_TRUE(Fails(result, StatusCode::kDataLoss, "input", "only a whole profile"));
    EXPECT_FALSE(Fails(result, StatusCode::kDataLoss, "`recover`"));
  }
  EXPECT_EQ(EventsIn(ProfileStore(reader), Legacy(1)), 1);
}

TEST_P(EveryStore, ABatchGoesOnPastABadFile) {
  std::vector<ProfileFile> files;
  std::vector<ProfileId> ids;
  for (uint64_t i = 0; i < 20; ++i) {
    ids.push_back(Legacy(i));
    files.push_back({ids.back(), scratch.path() / Cat(i)});
    ASSERT_OK(WriteFile(files.back().path, i == 5 ? "damaged" : WithEvents(i + 1)));
  }
  const auto results = Ok(ProfileStore(writer).PutMany(files));
  for (size_t i = 0; i < ids.size(); ++i) EXPECT_EQ(results.at(i).ok(), i != 5) << i;

  size_t taken = 0;
  const auto take = [&](size_t index, absl::StatusOr<std::optional<Profile>> result) {
    EXPECT_EQ(index, taken++);
    ASSIGN_OR_RETURN(const std::optional<Profile> profile, std::move(result));
    EXPECT_EQ(profile ? profile->event_count() : 0, index == 5 ? 0 : index + 1);
    return absl::OkStatus();
  };
  EXPECT_OK(ProfileStore(reader).GetMany(ids, take));
  EXPECT_EQ(taken, ids.size());
}

}  // namespace
}  // namespace perfkit::test
