// From any profile to its counts, and from symbols to names.
#pragma once

#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "model/profile_counts.h"
#include "perfkit/pgo/inspect.h"
#include "perfkit/pgo/merge.h"

namespace perfkit::pgo {

// Through a merge, which validates it and picks the tool that reads it.
absl::StatusOr<ProfileCounts> ReadProfileCounts(const Input& profile, MergeOptions options,
                                                Diagnostics& diagnostics);

// Sets each one's name from its symbol, and leaves the symbol there if nothing can demangle it.
absl::Status Demangle(const std::vector<ProfiledFunction*>& functions,
                      const Environment& environment, const ReadOptions& options);

}  // namespace perfkit::pgo
