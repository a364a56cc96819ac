// A build as far as its timing goes. It has a step for each of a RecordedBuild's, in their order.
#pragma once

#include <cstdint>
#include <vector>

#include "model/recorded_build.h"

namespace perfkit {

// Times are in nanoseconds.
struct BuildGraph {
  // A step works on one core first, and then on as many as `width` if it gets them.
  struct Step {
    std::vector<RecordedStep::Need> needs;
    uint64_t round = 0;
    bool runs = true;
    bool is_goal = false;  // Nothing needed it in the recording.
    size_t priority = 0;   // Of the steps that are ready, the highest starts.

    double wall_time = 0;    // As recorded.
    double serial_time = 0;  // With any time that it sleeps.
    double serial_cpu = 0;
    double release = 1;  // The share of `serial_time` that early needs wait for.
    double parallel_time = 0;
    double parallel_cpu = 0;
    double unshared = 0;  // The share of `parallel_time` that more cores do not shorten.
    double width = 1;
    double factor = 1;  // Multiplies all its times.

    double cpu_time() const { return runs ? (serial_cpu + parallel_cpu) * factor : 0; }
  };

  std::vector<Step> steps;
  // What passes while no step runs, and what the build tool spends.
  double fixed_time = 0;
  double fixed_cpu = 0;
};

}  // namespace perfkit
