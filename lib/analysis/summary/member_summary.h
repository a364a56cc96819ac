// The summary of one member of a set, be it a profile or a saved result.
#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "absl/status/statusor.h"
#include "analysis/events/unknown_labels.h"
#include "perfkit/model/summary.h"
#include "perfkit/parsers/profile_set.h"

namespace perfkit {

struct MemberSummaries {
  std::vector<Summary> grouped;  // One for each grouping that was asked for.
  UnknownShare unknown;
  std::vector<Summary> whole_runs;  // In their place for a saved aggregate, by the first grouping.
};

// The groupings share what work they can.
absl::StatusOr<MemberSummaries> SummarizeMember(const ProfileSet& set, size_t index,
                                                std::span<const Grouping> groupings,
                                                const Monitor& monitor);

}  // namespace perfkit
