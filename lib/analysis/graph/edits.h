// Changes to a build's graph, whose worth a replay then tells.
#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <vector>

#include "model/build_graph.h"

namespace perfkit {

// Some of one step's work.
struct Work {
  double serial_time = 0;
  double serial_cpu = 0;
  double parallel_cpu = 0;
};

// Takes that share of `work` away.
void Shorten(BuildGraph::Step& step, const Work& work, double share = 1);

// Removes the needs that `is_cut` holds for, and every step that no goal needs any more.
using NeedTest = std::function<bool(size_t user, const RecordedStep::Need&)>;
BuildGraph WithoutNeeds(BuildGraph graph, const NeedTest& is_cut);

// Leaves these steps and all that need them, however indirectly.
BuildGraph OnlyDependentsOf(BuildGraph graph, const std::vector<size_t>& steps);

// Runs the fresh steps too, as far as their times are known.
BuildGraph WithFreshSteps(BuildGraph graph);

// These add a step at the end though others need it, so only a replay can take the result. The
// first waits for what all of `steps` do.
void AddStepBefore(BuildGraph& graph, const std::vector<size_t>& steps, double cpu_time);
void AddTwin(BuildGraph& graph, size_t original);

// The packages that have a step which runs in `before`, and none in `after`. Costliest first.
std::vector<std::string> PackagesGone(const RecordedBuild& build, const BuildGraph& before,
                                      const BuildGraph& after);

// A package of others' that the user's manifests ask for.
struct DirectDependency {
  size_t step = 0;            // The first that an own step needs of it.
  std::vector<size_t> lines;  // In RecordedBuild::lines.

  BuildGraph RemovedFrom(const BuildGraph& graph) const;
};

std::vector<DirectDependency> DirectDependencies(const RecordedBuild& build);

// "serde 1.0.215"
std::string PackageLabel(const RecordedStep& step);

}  // namespace perfkit
