// Turns the recorded build into the one that a user asks about.
#pragma once

#include "absl/status/status.h"
#include "analysis/dialects/dialect.h"
#include "perfkit/analysis/explain.h"

namespace perfkit {

// Edits `evidence.graph`.
absl::Status ApplyWhatIfs(const ExplainOptions& options, const Dialect& dialect,
                          BuildEvidence& evidence, Diagnostics& diagnostics);

}  // namespace perfkit
