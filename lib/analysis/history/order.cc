#include "analysis/history/order.h"

#include <algorithm>
#include <tuple>

#include "analysis/compare/statistics.h"

namespace perfkit::history {

CommitOrder::CommitOrder(std::vector<RunStamp> runs) {
  std::ranges::sort(runs, {}, [](const RunStamp& run) { return std::tie(run.time, run.id); });
  absl::flat_hash_map<std::string, History::Commit> waiting;
  for (const RunStamp& run : runs) {
    History::Commit& commit =
        waiting.try_emplace(run.commit, History::Commit{run.commit, "", run.time}).first->second;
    if (commit.parent.empty() && !run.parents.empty()) commit.parent = run.parents.front();
  }
  for (const RunStamp& run : runs) {
    const auto first = std::ssize(commits_);
    for (auto next = waiting.extract(run.commit); next;
         next = waiting.extract(commits_.back().parent))
      commits_.push_back(std::move(next.mapped()));
    std::reverse(commits_.begin() + first, commits_.end());
  }
  for (size_t place = 0; place < commits_.size(); ++place) places_[commits_[place].id] = place;
}

Timeline::Timeline(const Ledger& ledger, const CommitOrder& order) {
  runs_.reserve(ledger.runs.size());
  for (const Ledger::Run& run : ledger.runs)
    runs_.emplace_back(order.PlaceOf(run.stamp.commit), &run);
  std::ranges::sort(runs_, {},
                    [](const Placed& run) { return std::tie(run.first, run.second->stamp.id); });
}

std::vector<History::Point> Timeline::PointsOf(size_t metric) const {
  std::vector<History::Point> points;
  std::vector<double> repeats;
  for (const auto& [commit, run] : runs_) {
    if (!run->Has(metric)) continue;
    if (points.empty() || points.back().commit != commit) {
      points.push_back({commit});
      repeats.clear();
    }
    repeats.push_back(run->values[metric]);
    points.back().value = repeats.size() == 1 ? repeats.front() : statistics::Median(repeats);
  }
  return points;
}

const RunStamp& Timeline::RunAt(size_t commit, size_t metric) const {
  auto run = std::ranges::upper_bound(runs_, commit, {}, &Placed::first) - 1;
  while (!run->second->Has(metric)) --run;
  return run->second->stamp;
}

}  // namespace perfkit::history
