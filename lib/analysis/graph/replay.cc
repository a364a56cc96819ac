#include "analysis/graph/replay.h"

#include <algorithm>
#include <bit>
#include <limits>
#include <map>
#include <set>
#include <utility>

namespace perfkit {
namespace {

using Step = BuildGraph::Step;

// Every running step holds a core. Those that no ready step takes are shared among the steps that
// can use more, as a jobserver's tokens are.
class RoundReplay {
 public:
  RoundReplay(const BuildGraph& graph, const std::vector<size_t>& round, size_t cores)
      : steps_(&graph.steps), cores_(cores), states_(graph.steps.size()) {
    for (const size_t step : round) states_[step].unfinished = 1;
    for (const size_t step : round) {
      for (const RecordedStep::Need& need : graph.steps[step].needs) {
        if (states_[need.step].unfinished == 0) continue;
        states_[need.step].users.push_back({step, need.is_early});
        ++states_[step].unmet;
        ++states_[step].unfinished;
      }
      if (states_[step].unmet == 0) MakeReady(step);
    }
  }

  double Run() && {
    double now = 0;
    while (!ready_.empty() || !running_.empty()) {
      while (running_.size() < cores_ && !ready_.empty())
        Start(ready_.extract(ready_.begin()).value().second);
      ShareSpareCores();
      double interval = std::numeric_limits<double>::infinity();
      for (const Running& each : running_) interval = std::min(interval, each.left / each.speed);
      for (Running& each : running_) {
        each.left = each.left / each.speed <= interval ? 0 : each.left - (interval * each.speed);
        if (each.left <= 0) EndPart(each);
      }
      std::erase_if(running_, [](const Running& each) { return each.part == Part::kEnded; });
      now += interval;
    }
    return now;
  }

 private:
  enum class Part : uint8_t { kUntilRelease, kSerial, kParallel, kEnded };

  struct Running {
    size_t step = 0;
    Part part = Part::kUntilRelease;
    double left = 0;  // Of this part, on one core.
    double speed = 1;
  };

  struct State {
    std::vector<RecordedStep::Need> users;
    size_t unmet = 0;       // Needs that it waits for to start.
    size_t unfinished = 0;  // Itself and its needs. Whatever links waits for them all.
  };

  void MakeReady(size_t step) { ready_.emplace(SIZE_MAX - (*steps_)[step].priority, step); }

  void Start(size_t index) {
    const Step& step = (*steps_)[index];
    running_.push_back({.step = index, .left = step.serial_time * step.release * step.factor});
  }

  void ShareSpareCores() {
    std::multimap<double, Running*> by_width;
    for (Running& each : running_) {
      if (each.part == Part::kParallel) by_width.emplace((*steps_)[each.step].width, &each);
    }
    auto spare = static_cast<double>(cores_ - running_.size());
    auto takers = static_cast<double>(by_width.size());
    for (const auto& [width, each] : by_width) {
      each->speed = 1 + std::clamp(spare / takers--, 0.0, width - 1);
      spare -= each->speed - 1;
    }
  }

  void EndPart(Running& running) {
    const Step& step = (*steps_)[running.step];
    if (running.part == Part::kUntilRelease) {
      const double rest =
          (step.serial_time * (1 - step.release)) + (step.parallel_time * step.unshared);
      running = {running.step, Part::kSerial, rest * step.factor};
      Meet(running.step, /*early=*/true);
    } else if (running.part == Part::kSerial) {
      running = {running.step, Part::kParallel,
                 step.parallel_time * (1 - step.unshared) * step.factor};
    } else {
      running.part = Part::kEnded;
      Finish(running.step);
    }
  }

  void Meet(size_t step, bool early) {
    for (const RecordedStep::Need& user : states_[step].users) {
      if (user.is_early == early && --states_[user.step].unmet == 0) MakeReady(user.step);
    }
  }

  void Finish(size_t first) {
    for (std::vector<size_t> pending = {first}; !pending.empty();) {
      const size_t step = pending.back();
      pending.pop_back();
      if (--states_[step].unfinished > 0) continue;
      Meet(step, /*early=*/false);
      for (const RecordedStep::Need& user : states_[step].users) pending.push_back(user.step);
    }
  }

  const std::vector<Step>* steps_;
  size_t cores_;
  std::vector<State> states_;
  std::set<std::pair<size_t, size_t>> ready_;
  std::vector<Running> running_;
};

}  // namespace

std::vector<std::vector<size_t>> RoundsOf(const BuildGraph& graph) {
  std::vector<std::vector<size_t>> rounds;
  for (size_t step = 0; step < graph.steps.size(); ++step) {
    if (!graph.steps[step].runs) continue;
    if (rounds.empty() || graph.steps[rounds.back().back()].round != graph.steps[step].round)
      rounds.emplace_back();
    rounds.back().push_back(step);
  }
  return rounds;
}

void RankByDependents(BuildGraph& graph) {
  constexpr size_t kBits = 64;
  const size_t count = graph.steps.size();
  // One pass finds which of 64 steps need each other step.
  for (size_t first = 0; first < count; first += kBits) {
    std::vector<uint64_t> users(std::min(first + kBits, count));
    for (size_t step = users.size(); step-- > 0;) {
      graph.steps[step].priority += std::popcount(users[step]);
      const uint64_t itself = step >= first ? uint64_t{1} << (step - first) : 0;
      for (const RecordedStep::Need& need : graph.steps[step].needs)
        users[need.step] |= users[step] | itself;
    }
  }
}

double Replay(const BuildGraph& graph, size_t cores) {
  double time = graph.fixed_time;
  for (const std::vector<size_t>& round : RoundsOf(graph))
    time += RoundReplay(graph, round, cores).Run();
  return time;
}

double CpuTimeOf(const BuildGraph& graph) {
  double time = graph.fixed_cpu;
  for (const Step& step : graph.steps) time += step.cpu_time();
  return time;
}

}  // namespace perfkit
