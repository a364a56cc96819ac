// The call tree that folded stacks and flame graphs show.
#pragma once

#include <cstddef>
#include <vector>

#include "absl/status/statusor.h"
#include "perfkit/analysis/cost_tree.h"
#include "perfkit/base/monitor.h"
#include "perfkit/model/call_tree.h"
#include "perfkit/parsers/profile_set.h"

namespace perfkit {

struct CallTreeOptions {
  size_t threads = 0;  // For several profiles. 0 means one per processor.
  Monitor monitor;
};

// The root is "rustc". Its own cost is the gaps between top-level intervals, so the whole tree adds
// up to the summary's `total_time`. With several profiles, each crate is a node under the root and
// holds its own gaps.
absl::StatusOr<CallTree> BuildCallTree(const ProfileSet& profiles,
                                       const CallTreeOptions& options = {});

// The same from any inputs that have stacks. The first one decides: either all are self-profiles,
// as for ProfileSet::OpenAll, or all are Callgrind's output, as for EstimateCallTree. `costs` is
// for those, and an event for self-profiles is kInvalidArgument.
absl::StatusOr<CallTree> ReadCallTree(std::vector<Input> inputs, const CostTreeOptions& costs = {},
                                      const ReadOptions& options = {});

}  // namespace perfkit
