// Works out from a recording how each step would run on any number of cores.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "model/build_graph.h"

namespace perfkit {

// How a compilation's profile divides its work, in nanoseconds.
struct StepShape {
  uint64_t back_end_time = 0;        // The stretch at its end in which it has several threads.
  uint64_t longest_back_thread = 0;  // CPU time.
  uint64_t back_threads = 0;         // The same for all but the main thread.
};

// `shapes` has one for each step that left a profile.
BuildGraph GraphOf(const RecordedBuild& build, const std::vector<std::optional<StepShape>>& shapes);

}  // namespace perfkit
