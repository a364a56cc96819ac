// Watching and stopping a long call.
#pragma once

#include <atomic>
#include <cstdint>
#include <functional>
#include <memory>
#include <string_view>

#include "absl/status/status.h"

namespace perfkit {

// A request to stop. Copies share one flag, and a cancelled token stays cancelled.
class CancelToken {
 public:
  // One atomic store: safe from any thread and from a signal handler.
  void Cancel() const { flag_->store(true, std::memory_order_relaxed); }
  bool cancelled() const { return flag_->load(std::memory_order_relaxed); }

 private:
  std::shared_ptr<std::atomic<bool>> flag_ = std::make_shared<std::atomic<bool>>(false);
};

struct Progress {
  std::string_view task;  // Such as "unpacking". Valid during the callback only.
  uint64_t done = 0;
  uint64_t total = 0;  // 0 when unknown.
};

// Every long call takes one. A cancelled call returns kCancelled, reaps its children and leaves no
// partial file.
struct Monitor {
  // Called on the caller's thread with no lock held, per chunk of work. May be empty.
  std::function<void(const Progress&)> on_progress;
  CancelToken cancel;

  // kCancelled once the token is cancelled.
  absl::Status Check() const;

  // Calls `on_progress`, then Check().
  absl::Status Report(std::string_view task, uint64_t done, uint64_t total) const;

  // The same token without the callback, for the steps of a call that reports for them.
  Monitor Silent() const { return {.on_progress = nullptr, .cancel = cancel}; }
};

}  // namespace perfkit
