// measureme's summary and rustc-perf's sections, in one pass.
#pragma once

#include "absl/status/statusor.h"
#include "perfkit/model/summary.h"
#include "perfkit/parsers/profile.h"

namespace perfkit {

absl::StatusOr<Summary> SummarizeByLabel(const Profile& profile, const Monitor& monitor);

}  // namespace perfkit
