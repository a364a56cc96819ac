// Building with a published profile, in place of training.
#pragma once

#include "absl/status/status.h"
#include "pgo/pipeline/context/context.h"

namespace perfkit::pgo {

// Fetches each component's, and adds to the result how well it fits and what `max_stale` says.
absl::Status TakeGivenProfiles(Context& context);

}  // namespace perfkit::pgo
