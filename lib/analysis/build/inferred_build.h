// The steps of a build that only its profiles tell of.
#pragma once

#include <optional>
#include <vector>

#include "absl/status/statusor.h"
#include "model/recorded_build.h"
#include "perfkit/model/summary.h"

namespace perfkit {

// Each run of the compiler is a step. `steps` gets that of each summary which is of one run.
absl::StatusOr<RecordedBuild> InferredBuild(const std::vector<const Summary*>& summaries,
                                            std::vector<std::optional<size_t>>& steps);

}  // namespace perfkit
