// Rewriting the optimized build with BOLT.
#pragma once

#include <filesystem>

#include "absl/status/statusor.h"
#include "pgo/pipeline/builds.h"

namespace perfkit::pgo {

// These take an index into the recipe's `bolt`.
absl::StatusOr<std::filesystem::path> BoltProfilePath(const Context& context, size_t index);
absl::StatusOr<std::string> GivenBolt(const Context& context, size_t index);

// GNU strip breaks what BOLT wrote.
absl::StatusOr<std::filesystem::path> StripperFor(const Context& context,
                                                  const std::filesystem::path& bolt);

// The build, and for the optimized one BOLT too, unless the work folder has them already.
absl::Status EnsureFinished(Context& context, const PlannedBuild& build);

}  // namespace perfkit::pgo
