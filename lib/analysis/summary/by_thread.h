// A summary's rows by thread.
#pragma once

#include <vector>

#include "absl/status/statusor.h"
#include "perfkit/model/summary.h"
#include "perfkit/parsers/profile.h"

namespace perfkit {

// Each row's `time` is its thread's span, so that they add up to `total_time`.
absl::StatusOr<std::vector<SummaryRow>> RowsByThread(const Profile& profile,
                                                     const Monitor& monitor);

}  // namespace perfkit
