// The three standard streams of a program that is about to start.
#pragma once

#include <array>

#include "absl/status/statusor.h"
#include "base/io/descriptor.h"
#include "perfkit/process/process.h"

namespace perfkit {

// Both ends are close-on-exec and above the standard streams, even if the host has closed those.
struct Pipe {
  static absl::StatusOr<Pipe> Create();

  Descriptor reader;
  Descriptor writer;
};

struct Streams {
  static absl::StatusOr<Streams> Open(const ProcessOptions& options);

  // What becomes descriptors 0, 1 and 2. One that is not open is inherited.
  std::array<Descriptor, 3> child;
  // By OutputStream: the other end, where the child's is a pipe.
  std::array<Descriptor, 2> readers;
};

}  // namespace perfkit
