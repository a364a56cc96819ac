// Explain, for a caller that reads the profiles for more than that.
#pragma once

#include <vector>

#include "analysis/build/evidence.h"
#include "analysis/build/pricing.h"
#include "perfkit/analysis/explain.h"

namespace perfkit {

struct Explained {
  Explanation explanation;
  RecordedBuild build;
  std::vector<Grounds> grounds;  // For each finding.
};

// `collector` has been through its reading.
absl::StatusOr<Explained> ExplainCollected(EvidenceCollector& collector,
                                           const ExplainOptions& options);

}  // namespace perfkit
