// Several groupings of one set at once.
#pragma once

#include <span>
#include <vector>

#include "perfkit/analysis/summarize.h"

namespace perfkit {

// As Summarize for each of `groupings` in place of `options.by`, but it reads the set once.
absl::StatusOr<std::vector<Summary>> SummarizeByEach(const ProfileSet& profiles,
                                                     std::span<const Grouping> groupings,
                                                     const SummarizeOptions& options);

}  // namespace perfkit
