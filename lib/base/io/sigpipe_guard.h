// Keeps SIGPIPE from the host without touching its handlers.
#pragma once

#include <csignal>

namespace perfkit {

// Blocks SIGPIPE in this thread while it lives, and discards one that was raised meanwhile.
class SigpipeGuard {
 public:
  SigpipeGuard();
  SigpipeGuard(const SigpipeGuard&) = delete;
  SigpipeGuard& operator=(const SigpipeGuard&) = delete;
  ~SigpipeGuard();

 private:
  sigset_t sigpipe_{};
  sigset_t previous_mask_{};
  bool was_pending_ = false;
};

}  // namespace perfkit
