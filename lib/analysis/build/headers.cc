#include "analysis/build/headers.h"

#include <algorithm>
#include <map>

#include "analysis/build/pricing.h"
#include "analysis/graph/replay.h"
#include "base/text/path_text.h"

namespace perfkit {
namespace {

using Steps = std::vector<size_t>;

// For each step, those that run again when it does.
std::vector<Steps> UsersOf(const BuildGraph& graph) {
  std::vector<Steps> users(graph.steps.size());
  for (size_t step = 0; step < graph.steps.size(); ++step) {
    for (const RecordedStep::Need& need : graph.steps[step].needs) {
      if (!need.is_order_only) users[need.step].push_back(step);
    }
  }
  return users;
}

// OnlyDependentsOf would copy the graph for each of thousands of headers.
double CpuTimeFrom(Steps pending, const BuildGraph& graph, const std::vector<Steps>& users) {
  std::vector<bool> is_counted(graph.steps.size());
  double time = 0;
  while (!pending.empty()) {
    const size_t step = pending.back();
    pending.pop_back();
    if (is_counted[step]) continue;
    is_counted[step] = true;
    time += graph.steps[step].cpu_time();
    pending.insert(pending.end(), users[step].begin(), users[step].end());
  }
  return time;
}

}  // namespace

Steps ReadersOf(const RecordedBuild& build, uint32_t file) {
  Steps readers;
  for (size_t index = 0; index < build.steps.size(); ++index) {
    const RecordedStep& step = build.steps[index];
    if (step.source == file || std::ranges::binary_search(step.headers, file))
      readers.push_back(index);
  }
  return readers;
}

std::vector<Explanation::Header> CostsOfEdits(const RecordedBuild& build, const BuildGraph& graph,
                                              size_t cores) {
  constexpr size_t kMostReplayed = 100;
  std::map<uint32_t, Steps> readers;
  for (size_t step = 0; step < build.steps.size(); ++step) {
    for (const uint32_t file : build.steps[step].headers) {
      if (build.files[file].is_own) readers[file].push_back(step);
    }
  }
  const std::vector<Steps> users = UsersOf(graph);
  std::vector<std::pair<Explanation::Header, const Steps*>> costs;
  costs.reserve(readers.size());
  for (const auto& [file, steps] : readers) {
    costs.emplace_back(
        Explanation::Header{
            .name = std::string(RelativeIfInside(build.root, build.files[file].path)),
            .files = steps.size(),
            .cpu_time = WholeNanoseconds(CpuTimeFrom(steps, graph, users))},
        &steps);
  }
  std::ranges::sort(costs, [](const auto& a, const auto& b) {
    return std::tie(b.first.cpu_time, a.first.name) < std::tie(a.first.cpu_time, b.first.name);
  });
  std::vector<Explanation::Header> headers;
  for (auto& [header, steps] : costs) {
    if (headers.size() < kMostReplayed)
      header.wall_time = WholeNanoseconds(Replay(OnlyDependentsOf(graph, *steps), cores));
    headers.push_back(std::move(header));
  }
  return headers;
}

}  // namespace perfkit
