#include "base/threads/parallel.h"

#include <atomic>
#include <numeric>
#include <stdexcept>
#include <thread>

#include "base/status.h"
#include "support/status.h"

namespace perfkit::test {
namespace {

TEST(RunInParallel, CollectsInOrderOnTheCallersThreadWithABoundedLead) {
  constexpr size_t kThreads = 3;
  const auto caller = std::this_thread::get_id();
  std::atomic<size_t> started = 0;
  std::vector<size_t> collected;
  const auto run = [&](size_t /*index*/, size_t worker) {
    ++started;
    return worker < kThreads ? absl::OkStatus() : InvalidArgument("worker ", worker);
  };
  const auto collect = [&](size_t index) {
    EXPECT_EQ(std::this_thread::get_id(), caller);
    EXPECT_LE(started, index + (4 * kThreads));
    collected.push_back(index);
    return absl::OkStatus();
  };
  ASSERT_OK(RunInParallel({.count = 200, .threads = kThreads, .run = run, .collect = collect}, {}));
  std::vector<size_t> expected(200);
  std::iota(expected.begin(), expected.end(), 0);
  EXPECT_EQ(collected, expected);
}

TEST(RunInParallel, GivesTheFirstErrorInOrderWhateverTheThreads) {
  const auto run = [](size_t index, size_t /*worker*/) {
    return index >= 40 ? DataLoss("task ", index) : absl::OkStatus();
  };
  for (const size_t threads : {1, 2, 8}) {
    EXPECT_EQ(RunInParallel({.count = 100, .threads = threads, .run = run}, {}),
              DataLoss("task 40"));
  }
}

TEST(RunInParallel, PassesOnExceptionsAndCancellation) {
  const auto throws = [](size_t, size_t) -> absl::Status { throw std::length_error("thrown"); };
  EXPECT_THROW(RunInParallel({.count = 4, .threads = 2, .run = throws}, {}).IgnoreError(),
               std::length_error);

  Monitor monitor;
  monitor.on_progress = [&](const Progress&) { monitor.cancel.Cancel(); };
  const auto works = [](size_t, size_t) { return absl::OkStatus(); };
  EXPECT_TRUE(Fails(RunInParallel({.count = 9, .threads = 2, .run = works}, monitor),
                    absl::StatusCode::kCancelled));
}

}  // namespace
}  // namespace perfkit::test
