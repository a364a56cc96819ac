// Crates that a set holds more than once, as it does when it has repeated runs of one build.
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "perfkit/model/summary.h"

namespace perfkit {

// For each member, the number of its run.
using RunPlan = std::vector<size_t>;

// The runs are certain only once every member is seen. But a set's order is nearly always that of
// recording, so a guess that is made on the way saves reading the members again.
class RunPlanner {
 public:
  explicit RunPlanner(size_t member_count) : guess_(member_count) {}

  // Call in the set's order. Returns the member's run as guessed.
  size_t See(size_t member, std::string_view name, const Summary& summary);

  const RunPlan& guess() const { return guess_; }

  // By run id if recordings repeat a crate. Otherwise by start time if each crate came equally
  // often, and else all in one run.
  RunPlan Plan() const;

 private:
  struct Occurrence {
    uint64_t start_time = 0;
    size_t member = 0;
    std::string run_id;
  };

  std::optional<RunPlan> PlanByRunIds() const;

  std::map<std::string, std::vector<Occurrence>> crates_;  // By repetition key.
  RunPlan guess_;
};

// Notices a crate that is added up more than once, as when a folder holds several recordings.
class RepetitionWatch {
 public:
  void See(std::string_view profile_name, std::string repetition_key);
  void AddDiagnosticTo(Diagnostics& diagnostics) const;

 private:
  std::set<std::string> keys_;
  size_t repeats_ = 0;
  std::string first_repeat_;
};

}  // namespace perfkit
