// Runs a build's graph again, as its build tool would.
#pragma once

#include <cstddef>
#include <vector>

#include "model/build_graph.h"

namespace perfkit {

// The steps that run, in order, for each round.
std::vector<std::vector<size_t>> RoundsOf(const BuildGraph& graph);

// Gives each step the number of steps that need it, however indirectly, as its priority.
void RankByDependents(BuildGraph& graph);

// The wall time with that many cores, 1 or more.
double Replay(const BuildGraph& graph, size_t cores);

double CpuTimeOf(const BuildGraph& graph);

}  // namespace perfkit
