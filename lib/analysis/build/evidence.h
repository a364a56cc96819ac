// Gathers what a build's record and its profiles show, for its latest recording.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "analysis/dialects/advice.h"
#include "analysis/summary/collectors.h"

namespace perfkit {

class EvidenceCollector final : public Collector {
 public:
  // One that `is_alone` in its reading has it skip all that it does not need.
  EvidenceCollector(const ProfileSet& set, bool is_alone) : Collector(set), is_alone_(is_alone) {}

  // The CPU time that profiling added to a step.
  struct ProfilerCost {
    double naming = 0;     // At its end, and measured.
    double recording = 0;  // Throughout, and estimated.
  };

  struct Gathered {
    // Takes the costs off the graph, which then is of the build as its user runs it.
    void LeaveOutProfiler();

    BuildEvidence evidence;
    std::vector<ProfilerCost> profiler_costs;  // For each step.
    const Dialect* dialect = nullptr;
    Diagnostics diagnostics;
  };

  absl::StatusOr<Gathered> Finish(const Monitor& monitor) &&;

 private:
  struct Member {
    std::optional<size_t> step;
    Summary by_label;                  // Without its rows.
    uint64_t longest_back_thread = 0;  // CPU time.
    uint64_t back_threads = 0;         // The same for all but the main thread.
    std::vector<Summary> blamed;       // By item, macro and generic, if it has those.
    std::vector<std::pair<uint32_t, double>> header_times;    // By `headers_`.
    std::vector<std::pair<uint32_t, double>> instance_times;  // By `instances_`.
    std::set<std::string> loaded_crates;
    ProfilerCost profiler_cost;
  };

  void AddTo(Wanted& wanted) override;
  absl::Status Take(size_t index, MemberAnalysis& member) override;
  void TakeSubjects(const MemberAnalysis& member,
                    std::span<absl::StatusOr<std::vector<Summary>>> summaries, Member& kept);
  absl::Status InferBuild(Gathered& gathered);
  StepEvidence EvidenceOf(Member& member) const;

  bool is_alone_;
  size_t first_slot_ = 0;
  std::vector<Member> members_;
  ItemNames names_;
  StringPool headers_;
  StringPool instances_;
  RepetitionWatch repetitions_;
  Diagnostics diagnostics_;
  bool has_items_ = false;
};

}  // namespace perfkit
