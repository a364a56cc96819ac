// A summary's rows by item or by module.
#pragma once

#include <string_view>

#include "absl/status/statusor.h"
#include "analysis/summary/blame.h"
#include "perfkit/model/summary.h"
#include "perfkit/parsers/profile.h"

namespace perfkit {

// With one row for each item, however the queries and LLVM spell its name.
absl::StatusOr<items::Blame> BlameWholeItems(const Profile& profile, const Monitor& monitor);

// Replaces the rows of `summary`, which is the same profile's, as `summary.grouping` says.
void RegroupByItem(const items::Blame& blame, std::string_view profile_name, Summary& summary);

}  // namespace perfkit
