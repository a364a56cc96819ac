#include "analysis/summary/run_plan.h"

#include <algorithm>

#include "analysis/dialects/rustc/crate_identity.h"

namespace perfkit {

size_t RunPlanner::See(size_t member, std::string_view name, const Summary& summary) {
  const bool is_whole_build = summary.crates.size() > 1;
  auto& occurrences =
      crates_[is_whole_build ? "" : RepetitionKey(name, summary.metadata, summary.event_count)];
  guess_[member] = occurrences.size();
  occurrences.push_back({summary.metadata ? summary.metadata->start_time : 0, member});
  return guess_[member];
}

RunPlan RunPlanner::Plan() const {
  RunPlan plan(guess_.size());
  for (auto [key, occurrences] : crates_) {
    if (occurrences.size() != crates_.begin()->second.size()) return RunPlan(guess_.size());
    std::ranges::stable_sort(occurrences, {}, &Occurrence::start_time);
    for (size_t run = 0; run < occurrences.size(); ++run) plan[occurrences[run].member] = run;
  }
  return plan;
}

}  // namespace perfkit
