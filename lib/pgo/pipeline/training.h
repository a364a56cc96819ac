// Running workloads, and merging what they record.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "pgo/pipeline/context/commands.h"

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
  std::string name;  // Of the component, or of what BOLT rewrites.
  bool is_bolt = false;
  std::string key;     // In the journal.
  std::string inputs;  // A fingerprint of the instrumented build.
  const std::vector<RecipeWorkload>* workloads = nullptr;
  CommandSetup setup;
  std::filesystem::path raw;
  std::filesystem::path profile;
  std::string merger;    // May be empty.
  std::string compiler;  // May be empty.
};

// Each trial is merged as it ends, so an interruption costs one trial at most.
absl::Status Train(Context& context, const Training& training);

// The instrumented build and the training of every component.
absl::Status TrainComponents(Context& context);

}  // namespace perfkit::pgo
