// Turns perf's samples into a BOLT profile, through BOLT.
#pragma once

#include "absl/status/statusor.h"
#include "perfkit/pgo/merge.h"

namespace perfkit::pgo {

bool IsPerfData(const Source& file);

// For the options' `program`.
absl::StatusOr<SharedSource> ConvertPerfData(const Source& file, const MergeOptions& options);

}  // namespace perfkit::pgo
