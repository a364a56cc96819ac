// The summary of one member of a set, be it a profile or a saved result.
#pragma once

#include <cstddef>
#include <variant>

#include "absl/status/statusor.h"
#include "perfkit/model/summary.h"
#include "perfkit/parsers/profile_set.h"

namespace perfkit {

using ProfileOrSummary = std::variant<Profile, Summary>;

// Tells the two apart by their leading bytes.
absl::StatusOr<ProfileOrSummary> OpenMember(const ProfileSet& set, size_t index,
                                            const Monitor& monitor);

absl::StatusOr<Summary> SummarizeMember(const ProfileSet& set, size_t index, Grouping by,
                                        const Monitor& monitor);

}  // namespace perfkit
