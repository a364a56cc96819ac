// The figures of Valgrind runs and of builds, each with the detail that explains them.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "model/ledger.h"
#include "perfkit/model/costs.h"
#include "perfkit/parsers/profile_set.h"

namespace perfkit::history {

// What one input holds. The name of a metric is empty if it is about the whole.
struct Sampled {
  Track track;  // Its machine is empty if the input does not say.
  std::vector<Figure> figures;
  std::string subject;
  std::optional<std::string> detail;
  Diagnostics diagnostics;
};

// Its subject is its command, without folders.
absl::StatusOr<Sampled> SampleCosts(const CostProfile& profile);
absl::StatusOr<Sampled> SampleBuilds(const ProfileSet& set, const ReadOptions& options);

}  // namespace perfkit::history
