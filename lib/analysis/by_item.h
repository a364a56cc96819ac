// A summary's rows by item or by module.
#pragma once

#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "perfkit/model/summary.h"
#include "perfkit/parsers/profile.h"

namespace perfkit {

// The code of the diagnostic for a profile that was recorded without arguments.
inline constexpr std::string_view kNoArguments = "no_arguments";

// Replaces the rows of `summary`, which is the profile's, as `summary.grouping` says.
absl::Status RegroupByItem(const Profile& profile, const Monitor& monitor, Summary& summary);

}  // namespace perfkit
