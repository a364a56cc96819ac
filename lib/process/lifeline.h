// Ends a program's process group when the host dies, even of SIGKILL. Otherwise the rest of a build
// or a benchmark would go on writing into the folders of the next run.
#pragma once

#include <sys/types.h>

#include "absl/status/statusor.h"
#include "process/streams.h"

namespace perfkit {

// The host holds both ends of a pipe. When the first closes, the kernel sends the signal that was
// chosen for input and output on the other.
class Lifeline {
 public:
  static absl::StatusOr<Lifeline> Create();

  // From now on, the group gets SIGKILL when this object or its process goes. Safe after fork.
  void TieTo(pid_t group) const;

 private:
  Pipe pipe_;
};

}  // namespace perfkit
