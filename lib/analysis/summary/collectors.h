// Builds several results over a set from one reading of its members.
#pragma once

#include <map>
#include <optional>
#include <set>
#include <vector>

#include "analysis/events/each_member.h"
#include "analysis/summary/breakdown.h"
#include "analysis/summary/member.h"
#include "analysis/summary/run_plan.h"
#include "analysis/summary/sum.h"
#include "model/call_tree_builder.h"

namespace perfkit {

// Builds one result. Each collector skips members, and fails, apart from the others.
class Collector {
 public:
  explicit Collector(const ProfileSet& set) : set_(&set), skipped_(set) {}
  virtual ~Collector() = default;

  // Gives each member to each collector. Only an error of the first ends the reading and is
  // returned; the others' come from their Finish.
  static absl::Status Read(const std::vector<Collector*>& collectors, size_t threads,
                           const Monitor& monitor);

  // Where the set has several that `record` made.
  void TakeLatestRecordingOnly();

 protected:
  virtual void AddTo(Wanted& wanted) = 0;
  virtual absl::Status Take(size_t index, MemberAnalysis& member) = 0;

  const ProfileSet* set_;
  SkippedMembers skipped_;
  absl::Status status_;

 private:
  const RecordedBuild* only_ = nullptr;
};

class SummaryCollector final : public Collector {
 public:
  // As Summarize, which gives one summary, or as SummarizeRuns.
  enum class Runs : uint8_t { kSummed, kApart };

  // One with a `selection` must be the only collector of its reading.
  SummaryCollector(const ProfileSet& set, Grouping by, Runs runs, Selection selection = {})
      : Collector(set),
        by_(by),
        runs_(runs),
        selection_(std::move(selection)),
        planner_(set.size()) {}

  // `breakdown` is whole after Finish.
  void BreakDownInto(Breakdown* breakdown) { breakdown_ = breakdown; }

  // This reads the set again if its order was not that of its runs.
  absl::StatusOr<std::vector<Summary>> Finish(size_t threads, const Monitor& monitor) &&;

 private:
  void AddTo(Wanted& wanted) override;
  absl::Status Take(size_t index, MemberAnalysis& member) override;

  Grouping by_;
  Runs runs_;
  Selection selection_;
  Breakdown* breakdown_ = nullptr;
  ItemNames names_;
  std::string_view unit_name_;
  size_t slot_ = 0;  // In Wanted::groupings.
  RunPlanner planner_;
  std::optional<RunPlan> plan_;  // For the second reading.
  std::map<size_t, SummarySum> sums_;
  std::vector<Summary> saved_runs_;
};

// As BuildCallTree.
class TreeCollector final : public Collector {
 public:
  using Collector::Collector;

  absl::StatusOr<CallTree> Finish() &&;

 private:
  void AddTo(Wanted& wanted) override { wanted.call_tree = true; }
  absl::Status Take(size_t index, MemberAnalysis& member) override;

  CallTree tree_;  // A lone member's, or else only the unit and the diagnostics.
  std::optional<CallTreeBuilder> builder_;
  std::string compiler_;
  std::set<Crate> crates_;
  RepetitionWatch repetitions_;
  UnknownLabelWatch unknown_labels_;
};

}  // namespace perfkit
