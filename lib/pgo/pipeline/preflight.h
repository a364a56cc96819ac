// Checks the machine before a long build starts.
#pragma once

#include "absl/status/status.h"
#include "pgo/pipeline/context/context.h"

namespace perfkit::pgo {

// Whether the stages need the optimized build.
bool NeedsOptimized(const PipelineStages& stages);

// An error unless the component's profile is there, and of a kind that its compiler reads.
absl::Status CheckProfile(const Context& context, const Component& component);

// Checks that the tools are there and fit together, and that the stores' locations make sense.
absl::Status CheckMachine(Context& context);

}  // namespace perfkit::pgo
