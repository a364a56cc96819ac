// Owns a started program: ends its session and reaps it.
#pragma once

#include <chrono>
#include <cstdint>
#include <optional>

#include "absl/status/status.h"
#include "base/io/descriptor.h"
#include "perfkit/process/process.h"
#include "process/launch.h"

namespace perfkit {

// The program stays unreaped until Finish, so that the number of its session cannot be reused while
// signals are sent to it.
class Child {
 public:
  explicit Child(const Launched& launched);
  Child(const Child&) = delete;
  Child& operator=(const Child&) = delete;
  ~Child();

  std::chrono::steady_clock::time_point start() const { return launched_.start; }

  // Becomes readable when the program ends. Negative on kernels before 5.3.
  int exit_descriptor() const { return exit_descriptor_.get(); }

  bool HasEnded();
  void SampleMemory();
  void SignalSession(int signal) const;

  // Kills what is left of the session, reaps the program, and fills in how it ended and what it
  // used.
  absl::Status Finish(ProcessOutcome& outcome);

 private:
  Launched launched_;
  Descriptor exit_descriptor_;
  Descriptor status_file_;
  std::optional<std::chrono::steady_clock::time_point> end_;
  uint64_t sampled_bytes_ = 0;
  bool is_ours_ = true;  // False once reaped, by anyone.
};

}  // namespace perfkit
