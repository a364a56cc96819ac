#include "analysis/summary/run_plan.h"

#include <algorithm>

#include "analysis/dialects/dialect.h"
#include "base/containers.h"
#include "model/diagnostic_codes.h"

namespace perfkit {

size_t RunPlanner::See(size_t member, std::string_view name, const Summary& summary) {
  const CrateRules& rules = *DialectOf(summary).crates;
  const bool is_whole_build = summary.crates.size() > 1;
  auto& occurrences =
      crates_[is_whole_build ? ""
                             : rules.repetition_key(name, summary.metadata, summary.event_count)];
  guess_[member] = occurrences.size();
  occurrences.push_back({summary.metadata ? summary.metadata->start_time : 0, member,
                         summary.crates.empty() ? "" : summary.crates.front().run_id});
  return guess_[member];
}

std::optional<RunPlan> RunPlanner::PlanByRunIds() const {
  std::vector<Occurrence> all;
  for (const auto& [key, occurrences] : crates_) Append(all, occurrences);
  if (all.size() == crates_.size()) return std::nullopt;
  std::ranges::stable_sort(all, {}, &Occurrence::start_time);
  StringPool ids;
  RunPlan plan(guess_.size());
  for (const Occurrence& each : all) {
    if (each.run_id.empty()) return std::nullopt;
    plan[each.member] = ids.Intern(each.run_id);
  }
  return ids.size() > 1 ? std::optional(plan) : std::nullopt;
}

RunPlan RunPlanner::Plan() const {
  if (const std::optional<RunPlan> plan = PlanByRunIds()) return *plan;
  RunPlan plan(guess_.size());
  for (auto [key, occurrences] : crates_) {
    if (occurrences.size() != crates_.begin()->second.size()) return RunPlan(guess_.size());
    std::ranges::stable_sort(occurrences, {}, &Occurrence::start_time);
    for (size_t run = 0; run < occurrences.size(); ++run) plan[occurrences[run].member] = run;
  }
  return plan;
}

void RepetitionWatch::See(std::string_view profile_name, std::string repetition_key) {
  if (keys_.insert(std::move(repetition_key)).second) return;
  if (repeats_++ == 0) first_repeat_ = profile_name;
}

void RepetitionWatch::AddDiagnosticTo(Diagnostics& diagnostics) const {
  if (repeats_ == 0) return;
  diagnostics.push_back(Diagnose(
      "repeated_crates", "this is the sum of several recordings, not one build: it has ",
      Counted(repeats_, "profile"), " of a crate that it has already, such as ", first_repeat_));
}

}  // namespace perfkit
