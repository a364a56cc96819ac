#include "analysis/graph/timing.h"

#include <algorithm>
#include <iterator>
#include <map>
#include <tuple>

#include "analysis/graph/replay.h"

namespace perfkit {
namespace {

double Real(uint64_t value) { return static_cast<double>(value); }

// How many steps ran at each moment of the recording.
class Occupancy {
 public:
  explicit Occupancy(const RecordedBuild& build)
      : cores_(Real(std::min(build.jobs, build.processors))), processors_(Real(build.processors)) {
    std::map<double, double> changes;
    for (const RecordedStep& step : build.steps) {
      if (step.is_fresh()) continue;
      ++changes[Real(step.start)];
      --changes[Real(step.end())];
    }
    double running = 0;
    for (const auto& [time, change] : changes) running_from_[time] = running += change;
  }

  double TimeWithAnyStep(double end) const {
    return end * Mean(0, end, [](double running) { return std::min(running, 1.0); });
  }

  // The cores that no step held.
  double SpareCores(double start, double end) const {
    return Mean(start, end, [&](double running) { return std::max(cores_ - running, 0.0); });
  }

  // The share of a processor that a step got, where there were more jobs than those.
  double ShareOfProcessor(double start, double end) const {
    return 1 - Mean(start, end, [&](double running) {
             return 1 - (processors_ / std::max(running, processors_));
           });
  }

 private:
  double Mean(double start, double end, const auto& figure) const {
    if (end <= start) return 0;
    auto next = running_from_.upper_bound(start);
    double running = next == running_from_.begin() ? 0 : std::prev(next)->second;
    double sum = 0;
    double from = start;
    for (; next != running_from_.end() && next->first < end; ++next) {
      sum += figure(running) * (next->first - from);
      std::tie(from, running) = *next;
    }
    return (sum + (figure(running) * (end - from))) / (end - start);
  }

  double cores_;
  double processors_;
  std::map<double, double> running_from_;
};

// A step that had cores to spare shows how much of its parallel part cannot use them.
void ApplyAmdahlsLaw(double cores, double wall, BuildGraph::Step& step) {
  constexpr double kTellingCores = 1.2;
  if (cores < kTellingCores) return;
  const double serial = std::clamp((wall - (step.parallel_time / cores)) / (1 - (1 / cores)), 0.0,
                                   step.parallel_time);
  step.unshared = step.parallel_time > 0 ? serial / step.parallel_time : 0;
}

BuildGraph::Step TimingOf(const RecordedStep& recorded, const std::optional<StepShape>& shape,
                          const Occupancy& occupancy) {
  const double wall = Real(recorded.wall_time);
  const double cpu = Real(recorded.cpu_time);
  // Without a profile, only its times tell that a step ran on several cores.
  const double unprofiled = cpu > wall ? wall : 0;
  const double parallel_wall = std::min(shape ? Real(shape->back_end_time) : unprofiled, wall);
  const double serial_wall = wall - parallel_wall;
  const double end = Real(recorded.end());
  const double share =
      recorded.is_fresh() ? 1 : occupancy.ShareOfProcessor(Real(recorded.start), end);

  BuildGraph::Step step{.needs = recorded.needs,
                        .round = recorded.round,
                        .runs = !recorded.is_fresh(),
                        .wall_time = wall};
  step.serial_cpu = parallel_wall > 0 ? std::min(cpu, serial_wall * share) : cpu;
  step.serial_time = std::max(step.serial_cpu, serial_wall * share);
  step.parallel_cpu = cpu - step.serial_cpu;
  step.parallel_time = std::max(step.parallel_cpu, parallel_wall * share);
  if (recorded.release && serial_wall > 0)
    step.release = std::min(Real(*recorded.release) / serial_wall, 1.0);
  if (parallel_wall > 0) step.width = std::max(step.parallel_time / parallel_wall, 1.0);
  if (!shape) return step;

  // The main thread feeds the others, and no unit of code is split among threads.
  const double longest = std::max(
      {step.parallel_cpu - Real(shape->back_threads), Real(shape->longest_back_thread), 1.0});
  step.width = std::max(step.width, step.parallel_cpu / longest);
  const double cores = std::min(1 + occupancy.SpareCores(end - parallel_wall, end), step.width);
  ApplyAmdahlsLaw(cores, parallel_wall, step);
  return step;
}

}  // namespace

BuildGraph GraphOf(const RecordedBuild& build,
                   const std::vector<std::optional<StepShape>>& shapes) {
  const Occupancy occupancy(build);
  BuildGraph graph;
  for (size_t index = 0; index < build.steps.size(); ++index) {
    graph.steps.push_back(TimingOf(build.steps[index], shapes[index], occupancy));
    graph.steps.back().is_goal = true;
    for (const RecordedStep::Need& need : build.steps[index].needs)
      graph.steps[need.step].is_goal = false;
  }
  if (build.is_cargos()) {
    RankByDependents(graph);
  } else {
    // Each release of ninja and make has its own order, which the steps are in already.
    for (size_t index = 0; index < build.steps.size(); ++index)
      graph.steps[index].priority = build.steps.size() - index;
  }
  for (size_t index = 0; index < build.steps.size(); ++index) {
    // The compiler goes on to link, in the place that it has.
    if (build.ContinuesRun(index)) graph.steps[index].priority = build.steps.size();
  }
  graph.fixed_time =
      std::max(Real(build.wall_time) - occupancy.TimeWithAnyStep(Real(build.wall_time)), 0.0);
  graph.fixed_cpu = std::max(Real(build.cpu_time) - CpuTimeOf(graph), 0.0);
  return graph;
}

}  // namespace perfkit
