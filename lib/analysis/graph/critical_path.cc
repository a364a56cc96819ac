#include "analysis/graph/critical_path.h"

#include <algorithm>
#include <limits>
#include <span>

#include "analysis/graph/replay.h"

namespace perfkit {
namespace {

using Link = CriticalPath::Link;

double LengthOf(const BuildGraph::Step& step) { return step.wall_time * step.factor; }

double ReleaseOf(const BuildGraph::Step& step) {
  return std::min(step.serial_time * step.release * step.factor, LengthOf(step));
}

// A moment with a core for every step, and the step that it waits for last.
struct Moment {
  double time = 0;
  std::optional<Link> after;

  void WaitFor(const Moment& other) {
    if (!after || other.time > time) *this = other;
  }
};

struct Timing {
  Moment start;
  Moment done;  // It has ended, and so has all that it needs.
  double latest_start = std::numeric_limits<double>::infinity();
  double latest_done = std::numeric_limits<double>::infinity();
};

void AddRound(const BuildGraph& graph, const std::vector<size_t>& round, CriticalPath& path) {
  const size_t first = round.front();
  std::vector<Timing> timings(round.back() + 1 - first);
  const auto timing_of = [&](size_t step) -> Timing& { return timings[step - first]; };
  const auto after = [&](size_t step, double time) {
    return Moment{timing_of(step).start.time + time, Link{step, time}};
  };
  const auto needs_of = [&](size_t step) {
    std::vector<RecordedStep::Need> needs = graph.steps[step].needs;
    std::erase_if(needs,
                  [&](auto& need) { return need.step < first || !graph.steps[need.step].runs; });
    return needs;
  };

  Moment end;
  for (const size_t step : round) {
    Timing& timing = timing_of(step);
    for (const RecordedStep::Need& need : needs_of(step)) {
      timing.start.WaitFor(need.is_early ? after(need.step, ReleaseOf(graph.steps[need.step]))
                                         : timing_of(need.step).done);
      timing.done.WaitFor(timing_of(need.step).done);
    }
    timing.done.WaitFor(after(step, LengthOf(graph.steps[step])));
    end.WaitFor(timing.done);
  }

  const size_t before = path.links.size();
  for (std::optional<Link> link = end.after; link; link = timing_of(link->step).start.after)
    path.links.push_back(*link);
  std::ranges::reverse(std::span(path.links).subspan(before));

  for (const size_t step : std::vector(round.rbegin(), round.rend())) {
    Timing& timing = timing_of(step);
    timing.latest_done = std::min(timing.latest_done, end.time);
    timing.latest_start =
        std::min(timing.latest_start, timing.latest_done - LengthOf(graph.steps[step]));
    path.slack[step] = std::max(timing.latest_start - timing.start.time, 0.0);
    for (const RecordedStep::Need& need : needs_of(step)) {
      Timing& needed = timing_of(need.step);
      needed.latest_done =
          std::min(needed.latest_done, need.is_early ? timing.latest_done : timing.latest_start);
      if (!need.is_early) continue;
      needed.latest_start =
          std::min(needed.latest_start, timing.latest_start - ReleaseOf(graph.steps[need.step]));
    }
  }
}

}  // namespace

CriticalPath FindCriticalPath(const BuildGraph& graph) {
  CriticalPath path{.slack = std::vector<std::optional<double>>(graph.steps.size())};
  for (const std::vector<size_t>& round : RoundsOf(graph)) AddRound(graph, round, path);
  return path;
}

}  // namespace perfkit
