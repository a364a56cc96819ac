#include "perfkit/storage/history_store.h"

#include <atomic>

#include "base/text/text.h"
#include "storage/history/packs.h"
#include "stores.h"
#include "support/status.h"

namespace perfkit::test {
namespace {

using absl::StatusCode;

std::vector<Input> Latency(double value) {
  return {OwnBytes(Cat(R"({"parse": {"latency": {"value": )", value, "}}}"))};
}

class LongHistory : public testing::Test {
 protected:
  static constexpr size_t kCommits = 600;

  LongHistory() {
    for (size_t commit = 0; commit < kCommits; ++commit) Add(commit);
    blobs->on_get = [this](const Monitor&) {
      ++reads;
      return absl::OkStatus();
    };
  }

  // Through the layer below Add, which would ask git each time. The ids are the same in every run.
  void Add(size_t commit, size_t repeat = 0) {
    const Track track = {Harness::kBencher, "", "m"};
    const RunStamp stamp{
        Cat(1'000'000'000'000'000 + repeat, "-", absl::Hex(commit, absl::kZeroPad8)),
        Cat("c", commit),
        {},
        "main",
        commit};
    const Ledger ledger{track,
                        {{"parse", "latency", "ns", false, true}},
                        {{stamp, {commit < 400 ? 100.0 : 110.0}}}};
    const history::Objects objects(*blobs, {});
    EXPECT_OK(objects.Put(Ok(history::RunKey(track, stamp)), ledger, false));
    if (history::HasTurnToPack(stamp.id)) {
      EXPECT_OK(
          history::RefreshPacks(objects, history::ShelfOf(history::TrackId(track), "main"), false));
    }
  }

  std::vector<BlobInfo> Under(std::string_view folder) {
    return Ok(blobs->List(Cat("history/v1/", folder), {}));
  }
  void Damage(const BlobInfo& object) {
    EXPECT_OK(blobs->Put(object.key, *OwnBytes("\x1f\x8b cut"), {}));
  }
  HistoryCheckOptions Checking() const {
    return {.of = {.repository = scratch.path(), .machine = "m"}};
  }

  TemporaryFolder scratch = Scratch();
  std::shared_ptr<MemoryStore> blobs = std::make_shared<MemoryStore>();
  HistoryStore store{blobs};
  std::atomic<size_t> reads = 0;
};

TEST_F(LongHistory, IsReadFromItsPacks) {
  const History history = Ok(store.Read());
  EXPECT_LT(reads, 40);
  ASSERT_EQ(history.series.at(0).points.size(), kCommits);
  EXPECT_EQ(history.commits[history.series[0].changes.at(0).commit].id, "c400");
  EXPECT_EQ(Ok(store.Read({.last = 100})).commits.front().id, "c500");
}

TEST_F(LongHistory, ALateRunIsSeenAtOnceAndPackedLater) {
  const size_t packs = Under("packs/").size();
  Add(1, 1);
  reads = 0;
  EXPECT_EQ(Ok(store.Read()).commits.size(), kCommits);
  EXPECT_GT(reads, 64);
  Add(16, 1);
  reads = 0;
  EXPECT_OK(store.Read());
  EXPECT_LT(reads, 40);
  EXPECT_EQ(Under("packs/").size(), packs);
}

TEST_F(LongHistory, ADamagedPackIsNamedAndLosesNothing) {
  const BlobInfo pack = Under("packs/").front();
  Damage(pack);
  const History history = Ok(store.Read());
  EXPECT_EQ(history.commits.size(), kCommits);
  EXPECT_THAT(history.diagnostics.at(0).message, testing::HasSubstr(pack.key));
}

TEST_F(LongHistory, ACheckReadsOnlyTheLatest) {
  Damage(Under("runs/").front());
  EXPECT_EQ(VerdictOf(Ok(store.Check(Latency(110), Checking())).gates), GateVerdict::kPassed);
  EXPECT_EQ(reads, 60);
  const BlobInfo needed = Under("runs/")[kCommits - 30];
  Damage(needed);
  EXPECT_TRUE(
      Fails(store.Check(Latency(110), Checking()), StatusCode::kFailedPrecondition, needed.key));
  EXPECT_TRUE(Fails(store.Prune(), StatusCode::kFailedPrecondition, "nothing was pruned"));
}

TEST_F(LongHistory, AStoreThatFailsIsNoDamage) {
  blobs->on_get = [](const Monitor&) { return absl::UnavailableError("no answer"); };
  EXPECT_TRUE(Fails(store.Read(), StatusCode::kUnavailable));
}

}  // namespace
}  // namespace perfkit::test
