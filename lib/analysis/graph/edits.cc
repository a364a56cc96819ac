#include "analysis/graph/edits.h"

#include <algorithm>
#include <map>
#include <set>

namespace perfkit {

void Shorten(BuildGraph::Step& step, const Work& work, double share) {
  // Work that a step did in its other part than expected is taken from there.
  const double cpu = (work.serial_cpu + work.parallel_cpu) * share;
  const double parallel =
      std::min(std::max(work.parallel_cpu * share, cpu - step.serial_cpu), step.parallel_cpu);
  const double serial = std::min(cpu - parallel, step.serial_cpu);
  const double asleep = std::clamp((work.serial_time - work.serial_cpu) * share, 0.0,
                                   std::max(step.serial_time - step.serial_cpu, 0.0));
  if (parallel > 0) step.parallel_time *= 1 - (parallel / step.parallel_cpu);
  step.parallel_cpu -= parallel;
  step.serial_time = std::max(step.serial_time - serial - asleep, 0.0);
  step.serial_cpu -= serial;
}

BuildGraph WithoutNeeds(BuildGraph graph, const NeedTest& is_cut) {
  std::vector<bool> is_needed(graph.steps.size());
  for (size_t index = graph.steps.size(); index-- > 0;) {
    BuildGraph::Step& step = graph.steps[index];
    std::erase_if(step.needs, [&](const RecordedStep::Need& need) { return is_cut(index, need); });
    if (!step.is_goal && !is_needed[index]) {
      step.runs = false;
      continue;
    }
    for (const RecordedStep::Need& need : step.needs) is_needed[need.step] = true;
  }
  return graph;
}

BuildGraph OnlyDependentsOf(BuildGraph graph, const std::vector<size_t>& steps) {
  std::vector<bool> is_stale(graph.steps.size());
  for (const size_t step : steps) is_stale[step] = true;
  for (size_t index = 0; index < graph.steps.size(); ++index) {
    BuildGraph::Step& step = graph.steps[index];
    if (std::ranges::any_of(step.needs, [&](auto& need) -> bool {
          return is_stale[need.step] && !need.is_order_only;
        }))
      is_stale[index] = true;
    step.runs = step.runs && is_stale[index];
  }
  return graph;
}

BuildGraph WithFreshSteps(BuildGraph graph) {
  for (BuildGraph::Step& step : graph.steps) step.runs |= step.wall_time > 0;
  return graph;
}

void AddStepBefore(BuildGraph& graph, const std::vector<size_t>& steps, double cpu_time) {
  std::vector<RecordedStep::Need> shared = graph.steps[steps.front()].needs;
  for (const size_t step : steps) {
    std::vector<RecordedStep::Need>& needs = graph.steps[step].needs;
    std::erase_if(shared, [&](auto& need) {
      return std::ranges::count(needs, need.step, &RecordedStep::Need::step) == 0;
    });
    needs.push_back({graph.steps.size()});
  }
  graph.steps.push_back({.needs = std::move(shared),
                         .round = graph.steps[steps.front()].round,
                         .priority = graph.steps.size(),
                         .wall_time = cpu_time,
                         .serial_time = cpu_time,
                         .serial_cpu = cpu_time});
}

void AddTwin(BuildGraph& graph, size_t original) {
  for (BuildGraph::Step& user : graph.steps) {
    if (std::ranges::count(user.needs, original, &RecordedStep::Need::step) > 0)
      user.needs.push_back({graph.steps.size()});
  }
  BuildGraph::Step twin = graph.steps[original];
  graph.steps.push_back(std::move(twin));
}

std::string PackageLabel(const RecordedStep& step) {
  return Crate{step.package.empty() ? step.crate.name : step.package, step.crate.version}.Label();
}

std::vector<std::string> PackagesGone(const RecordedBuild& build, const BuildGraph& before,
                                      const BuildGraph& after) {
  std::map<std::string, double> costs;
  std::set<std::string> kept;
  for (size_t step = 0; step < build.steps.size(); ++step) {
    if (before.steps[step].runs)
      costs[PackageLabel(build.steps[step])] += before.steps[step].cpu_time();
    if (after.steps[step].runs) kept.insert(PackageLabel(build.steps[step]));
  }
  std::vector<std::string> gone;
  for (const auto& [package, cost] : costs) {
    if (!kept.contains(package)) gone.push_back(package);
  }
  std::ranges::stable_sort(gone, std::greater(),
                           [&](const std::string& each) { return costs[each]; });
  return gone;
}

BuildGraph DirectDependency::RemovedFrom(const BuildGraph& graph) const {
  return WithoutNeeds(graph, [&](size_t /*user*/, const RecordedStep::Need& need) {
    return need.line && std::ranges::count(lines, *need.line) > 0;
  });
}

std::vector<DirectDependency> DirectDependencies(const RecordedBuild& build) {
  std::vector<DirectDependency> all;
  std::map<std::string, size_t> places;
  for (const RecordedStep& user : build.steps) {
    for (const RecordedStep::Need& need : user.needs) {
      const RecordedStep& used = build.steps[need.step];
      if (!need.line || used.is_own || used.is_fresh()) continue;
      const auto [place, is_new] = places.try_emplace(PackageLabel(used), all.size());
      // A link is the step after its compilation.
      if (is_new)
        all.push_back({need.step - (used.kind == StepKind::kLink && need.step > 0 ? 1 : 0)});
      std::vector<size_t>& lines = all[place->second].lines;
      if (std::ranges::count(lines, *need.line) == 0) lines.push_back(*need.line);
    }
  }
  return all;
}

}  // namespace perfkit
