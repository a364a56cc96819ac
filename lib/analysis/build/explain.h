// Explain, for a caller that reads the profiles for more than that.
#pragma once

#include "analysis/build/evidence.h"
#include "perfkit/analysis/explain.h"

namespace perfkit {

// `collector` has been through its reading.
absl::StatusOr<Explanation> ExplainCollected(EvidenceCollector& collector,
                                             const ExplainOptions& options);

// "3.20 s of wall time (31%) and 5.10 s of CPU time"
std::string DescribeSaving(const Explanation& explanation, const Explanation::Finding& finding);

}  // namespace perfkit
