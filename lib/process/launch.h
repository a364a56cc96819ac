// Starting a program. Only launch.cc includes Boost.Process, which is slow to compile.
#pragma once

#include <sys/types.h>

#include <array>
#include <chrono>
#include <cstdint>

#include "absl/status/statusor.h"
#include "base/io/descriptor.h"
#include "perfkit/process/process.h"
#include "process/lifeline.h"

namespace perfkit {

struct Launched {
  pid_t pid = -1;  // The caller must reap it.
  bool leads_session = true;
  std::chrono::steady_clock::time_point start;
  // The forked child's resident memory before exec.
  uint64_t inherited_bytes = 0;
};

// Returns once exec has succeeded. `streams` is as in Streams::child.
absl::StatusOr<Launched> Launch(const Invocation& invocation,
                                const std::array<Descriptor, 3>& streams, const Lifeline& lifeline,
                                const ProcessOptions& options);

}  // namespace perfkit
