#include "perfkit/storage/summary_cache.h"

#include <atomic>
#include <future>
#include <latch>
#include <thread>

#include "stores.h"
#include "support/profiles.h"

namespace perfkit::test {
namespace {

using absl::StatusCode;

ProfileId Id(std::optional<uint64_t> collection) {
  return {.artifact = "1", .benchmark = "b", .layout = LegacyLayout{collection}};
}

class Cache : public testing::Test {
 protected:
  Cache() {
    for (const uint64_t collection : {1, 2, 3}) Store(collection, InnerAndOuter);
    blobs->on_get = [this](const Monitor& monitor) { return on_load(++loads, monitor); };
  }

  void Store(uint64_t collection, const Script& script) {
    EXPECT_OK(store.Put(Id(collection), OwnBytes(ProfileBytes(script))));
  }

  auto GetInBackground(const Monitor& monitor = {}) {
    return std::async(std::launch::async, [=, this] { return cache.Get(Id(1), {}, monitor); });
  }

  std::shared_ptr<MemoryStore> blobs = std::make_shared<MemoryStore>();
  ProfileStore store{blobs};
  SummaryCache cache{store, {.capacity = 2}};
  std::atomic<int> loads = 0;
  std::function<absl::Status(int, const Monitor&)> on_load = [](int, const Monitor&) {
    return absl::OkStatus();
  };
};

// Gives other threads time to arrive. The tests hold whether or not they do.
void Linger() { std::this_thread::sleep_for(std::chrono::milliseconds(50)); }

TEST_F(Cache, HoldsTheSiteSummaryTheResultsAndTheSections) {
  Store(4, [](ProfileWriter& writer) {
    writer.Interval("Query", "typeck", 0, 0, 60);
    writer.Interval("GenericActivity", "link_crate", 0, 60, 100);
  });
  const CachedSummary cached = Ok(cache.Get(Id(4))).value();
  EXPECT_EQ(cached.site_summary.rows.at(0).percent_total_time, 60);
  EXPECT_EQ(cached.summary->Find("typeck")->self_time, 60);
  EXPECT_THAT(cached.summary->sections,
              testing::ElementsAre(Section{"Frontend", 60}, Section{"Linker", 40}));
}

TEST_F(Cache, AppliesEachCallersMetricToOneEntry) {
  const auto percent = [&](std::optional<double> metric) {
    return Ok(cache.Get(Id(1), metric)).value().site_summary.totals.percent_total_time;
  };
  EXPECT_DOUBLE_EQ(percent(200e-9), 50);
  EXPECT_DOUBLE_EQ(percent(400e-9), 25);
  EXPECT_DOUBLE_EQ(percent(std::nullopt), -100);
  EXPECT_EQ(cache.statistics(), (CacheStatistics{.hits = 2, .misses = 1, .entries = 1}));
}

TEST_F(Cache, DropsTheLeastRecentlyUsed) {
  for (const uint64_t collection : {1, 2, 1, 3, 1}) ASSERT_OK(cache.Get(Id(collection)));
  EXPECT_EQ(loads, 3);
  ASSERT_OK(cache.Get(Id(2)));
  EXPECT_EQ(cache.statistics(), (CacheStatistics{.hits = 2, .misses = 4, .entries = 2}));
}

TEST_F(Cache, KeepsNothingWithoutCapacity) {
  SummaryCache none(store, {.capacity = 0});
  for (int round = 0; round < 2; ++round) EXPECT_TRUE(Ok(none.Get(Id(1))).has_value());
  EXPECT_EQ(none.statistics(), (CacheStatistics{.misses = 2}));
}

TEST_F(Cache, KeepsNeitherAbsenceNorFailure) {
  EXPECT_FALSE(Ok(cache.Get(Id(9))).has_value());
  Store(9, InnerAndOuter);
  on_load = [](int number, const Monitor&) {
    return number == 2 ? absl::UnavailableError("down") : absl::OkStatus();
  };
  EXPECT_TRUE(Fails(cache.Get(Id(9)), StatusCode::kUnavailable, "down"));
  EXPECT_TRUE(Ok(cache.Get(Id(9))).has_value());
  EXPECT_EQ(cache.statistics(), (CacheStatistics{.misses = 3, .entries = 1}));
}

TEST_F(Cache, IsKeyedByTheIdAsAskedUntilItIsForgotten) {
  const auto rows = [&] { return Ok(cache.Get(Id(std::nullopt))).value().summary->rows.size(); };
  EXPECT_EQ(rows(), 2);
  Store(4, [](ProfileWriter& writer) { writer.Interval("Query", "only", 0, 0, 1); });
  EXPECT_EQ(rows(), 2);
  cache.Forget(Id(std::nullopt));
  EXPECT_EQ(rows(), 1);
}

TEST_F(Cache, DoesNotKeepWhatWasForgottenWhileItLoaded) {
  on_load = [&](int, const Monitor&) {
    cache.Forget(Id(1));
    return absl::OkStatus();
  };
  EXPECT_TRUE(Ok(cache.Get(Id(1))).has_value());
  EXPECT_EQ(cache.statistics().entries, 0);
}

TEST_F(Cache, ConcurrentMissesLoadOnce) {
  on_load = [](int, const Monitor&) {
    Linger();
    return absl::OkStatus();
  };
  std::vector<decltype(GetInBackground())> calls(8);
  for (auto& call : calls) call = GetInBackground();
  const auto first = Ok(calls.back().get()).value().summary;
  calls.pop_back();
  for (auto& call : calls) EXPECT_EQ(Ok(call.get()).value().summary, first);
  EXPECT_EQ(loads, 1);
  EXPECT_EQ(cache.statistics(), (CacheStatistics{.hits = 7, .misses = 1, .entries = 1}));
}

TEST_F(Cache, ASlowLoadHoldsUpNeitherOtherIdsNorACallerWhoGivesUp) {
  std::latch started(1);
  std::latch release(1);
  on_load = [&](int number, const Monitor&) {
    if (number == 1) {
      started.count_down();
      release.wait();
    }
    return absl::OkStatus();
  };
  auto slow = GetInBackground();
  started.wait();
  EXPECT_OK(cache.Get(Id(2)));
  const Monitor impatient;
  auto waiting = GetInBackground(impatient);
  impatient.cancel.Cancel();
  EXPECT_TRUE(Fails(waiting.get(), StatusCode::kCancelled));
  release.count_down();
  EXPECT_OK(slow.get());
}

TEST_F(Cache, AnotherCallerTakesOverFromOneWhoWasCancelledOrThrew) {
  std::latch started(1);
  on_load = [&](int number, const Monitor& monitor) {
    if (number == 1) started.count_down();
    Linger();
    if (number == 1) monitor.cancel.Cancel();
    if (number == 2) throw std::runtime_error("the store's own");
    return monitor.Check();
  };
  auto cancelled = GetInBackground();
  started.wait();
  EXPECT_THROW(cache.Get(Id(1)).IgnoreError(), std::runtime_error);
  EXPECT_TRUE(Fails(cancelled.get(), StatusCode::kCancelled));
  EXPECT_TRUE(Ok(cache.Get(Id(1))).has_value());
}

}  // namespace
}  // namespace perfkit::test
