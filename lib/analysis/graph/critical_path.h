// The longest chain of steps that wait for one another, at their recorded times.
#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "model/build_graph.h"

namespace perfkit {

struct CriticalPath {
  struct Link {
    size_t step = 0;
    double time = 0;  // Until the next can start.
  };

  std::vector<Link> links;
  // For each step that runs: how much later it could start before the chain grows.
  std::vector<std::optional<double>> slack;
};

CriticalPath FindCriticalPath(const BuildGraph& graph);

}  // namespace perfkit
