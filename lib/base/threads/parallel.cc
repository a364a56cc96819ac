#include "base/threads/parallel.h"

#include <pthread.h>
#include <sched.h>

#include <algorithm>
#include <condition_variable>
#include <exception>
#include <mutex>
#include <thread>
#include <utility>
#include <vector>

#include "absl/cleanup/cleanup.h"
#include "base/status.h"

namespace perfkit {
namespace {

// Hands indexes to workers, and their outcomes back in order. The caller's thread is worker 0, and
// works only while the outcome that it needs is not there.
class Queue {
 public:
  Queue(const ParallelWork& work, size_t lead) : work_(&work), outcomes_(lead) {}

  void Work(size_t worker) {
    std::unique_lock lock(mutex_);
    while (!is_drained()) has_task() ? RunNext(worker, lock) : changed_.wait(lock);
  }

  absl::Status Await(size_t index) {
    std::unique_lock lock(mutex_);
    awaited_ = index;
    changed_.notify_all();
    Outcome& slot = SlotOf(index);
    while (!slot.is_ready) has_task() ? RunNext(0, lock) : changed_.wait(lock);
    const Outcome outcome = std::exchange(slot, {});
    if (outcome.exception) std::rethrow_exception(outcome.exception);
    return outcome.status;
  }

  void Stop() {
    const std::scoped_lock lock(mutex_);
    stopped_ = true;
    changed_.notify_all();
  }

 private:
  struct Outcome {
    absl::Status status;
    std::exception_ptr exception;
    bool is_ready = false;
  };

  Outcome& SlotOf(size_t index) { return outcomes_[index % outcomes_.size()]; }

  bool is_drained() const { return stopped_ || next_ == work_->count; }
  bool has_task() const { return !is_drained() && next_ < awaited_ + outcomes_.size(); }

  void RunNext(size_t worker, std::unique_lock<std::mutex>& lock) {
    const size_t index = next_++;
    lock.unlock();
    Outcome outcome{.is_ready = true};
    try {
      outcome.status = work_->run(index, worker);
    } catch (...) {
      outcome.exception = std::current_exception();
    }
    lock.lock();
    // Every earlier index is claimed already, so the first error in order will still be found.
    stopped_ |= !outcome.status.ok() || outcome.exception != nullptr;
    SlotOf(index) = std::move(outcome);
    changed_.notify_all();
  }

  const ParallelWork* work_;
  std::mutex mutex_;
  std::condition_variable changed_;
  size_t next_ = 0;
  size_t awaited_ = 0;
  bool stopped_ = false;
  // Made up front, since a worker that ran out of memory must still be able to say so.
  std::vector<Outcome> outcomes_;
};

// Linux often starts a thread on its parent's processor, and takes longer to notice an idle one
// than a short job lasts.
void SendToAnotherProcessor(std::jthread& thread) {
  cpu_set_t allowed;
  const int here = sched_getcpu();
  if (here < 0 || sched_getaffinity(0, sizeof(allowed), &allowed) != 0) return;
  cpu_set_t others = allowed;
  CPU_CLR(here, &others);
  pthread_setaffinity_np(thread.native_handle(), sizeof(others), &others);
  pthread_setaffinity_np(thread.native_handle(), sizeof(allowed), &allowed);
}

}  // namespace

size_t ThreadCount(size_t requested) {
  if (requested > 0) return requested;
  cpu_set_t allowed;
  if (sched_getaffinity(0, sizeof(allowed), &allowed) != 0) return 1;
  return static_cast<size_t>(CPU_COUNT(&allowed));
}

size_t ThreadCountFor(size_t count, size_t requested, size_t most) {
  constexpr size_t kLeastTasksPerThread = 4;
  return std::clamp<size_t>(count / kLeastTasksPerThread, 1,
                            std::min(ThreadCount(requested), most));
}

absl::Status RunInParallel(const ParallelWork& work, const Monitor& monitor) {
  RETURN_IF_ERROR(monitor.Check());
  const size_t thread_count = std::min(ThreadCount(work.threads), work.count);
  Queue queue(work, work.collect ? work.lead * thread_count : work.count + 1);
  std::vector<std::jthread> threads;
  const absl::Cleanup stop_before_joining = [&] { queue.Stop(); };
  try {
    for (size_t worker = 1; worker < thread_count; ++worker) {
      SendToAnotherProcessor(threads.emplace_back(&Queue::Work, &queue, worker));
    }
  } catch (const std::system_error&) {  // NOLINT(bugprone-empty-catch): fewer threads will do.
  }

  for (size_t index = 0; index < work.count; ++index) {
    RETURN_IF_ERROR(queue.Await(index));
    if (work.collect) RETURN_IF_ERROR(work.collect(index));
    RETURN_IF_ERROR(monitor.Report(work.task, index + 1, work.count));
  }
  return absl::OkStatus();
}

}  // namespace perfkit
