// Running workloads, and merging what they record.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "pgo/pipeline/collector.h"

namespace perfkit::pgo {

// One workload for one target.
struct Trial {
  std::string name;  // Distinct among its list, and fit for a file.
  const RecipeWorkload* workload = nullptr;
  std::string target;  // May be empty.

  CommandSetup In(CommandSetup setup) const;
};

absl::StatusOr<std::vector<Trial>> ListTrials(const Context& context,
                                              const std::vector<RecipeWorkload>& workloads);

struct Training {
  std::string name;    // Of the component, or of what BOLT rewrites.
  std::string key;     // In the journal.
  std::string inputs;  // A fingerprint of the instrumented build, unless the collector makes that.
  const std::vector<RecipeWorkload>* workloads = nullptr;
  CommandSetup setup;
  std::filesystem::path raw;
  std::filesystem::path profile;
  std::string merger;                   // For the log. May be empty.
  std::filesystem::path earlier_round;  // A profile that goes into it too. May be empty.
};

// Each trial is merged as it ends, so an interruption costs one trial at most.
// The result is empty while the session is dry.
absl::StatusOr<MergeResult> Train(Context& context, Collector& collector, Training training);

// The instrumented build and the training of every component.
absl::Status TrainComponents(Context& context);

}  // namespace perfkit::pgo
