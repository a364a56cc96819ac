// Spreads independent tasks over threads.
#pragma once

#include <cstddef>
#include <functional>
#include <string_view>

#include "absl/status/status.h"
#include "perfkit/base/monitor.h"

namespace perfkit {

// `requested`, or for 0 the processors that this process may use.
size_t ThreadCount(size_t requested);

// The same for `count` short tasks, which are worth a thread only if it gets a few: 1 to `most`.
size_t ThreadCountFor(size_t count, size_t requested, size_t most);

struct ParallelWork {
  std::string_view task;  // For progress reports.
  size_t count = 0;
  size_t threads = 0;  // As for ThreadCount. The caller's thread is one of them.
  // Runs once per index, on any thread. `worker` is below ThreadCount(threads), and no two calls
  // with the same one overlap.
  std::function<absl::Status(size_t index, size_t worker)> run;
  // Optional. Runs on the caller's thread in order of index, after that index's `run`. Workers then
  // stay `lead` indexes each ahead of it at most, which bounds the results that wait in memory.
  std::function<absl::Status(size_t index)> collect;
  size_t lead = 4;
};

// Stops at the first error in order of index, so the result does not depend on the number of
// threads. No thread outlives the call, and an exception is rethrown on the caller's thread.
absl::Status RunInParallel(const ParallelWork& work, const Monitor& monitor);

}  // namespace perfkit
