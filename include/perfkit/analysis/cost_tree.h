// Stacks from simulated counts, for flame graphs and folded stacks.
#pragma once

#include <cstddef>
#include <string>

#include "absl/status/statusor.h"
#include "perfkit/model/call_tree.h"
#include "perfkit/model/costs.h"

namespace perfkit {

struct CostTreeOptions {
  std::string event;  // As in CostView.
  // The costliest stacks are followed until the tree has about this many nodes. What lies below the
  // others is one frame, "(further calls)".
  size_t max_nodes = 20'000;
};

// The files hold calls between pairs of functions, not stacks, so stacks are estimated: a
// function's cost is shared among its callers in proportion to what their calls cost, and recursion
// is folded. The root's cost is exactly the total. Marked regions are the first level. Frames hold
// no folder's name, so that the trees of two builds pair up.
absl::StatusOr<CallTree> EstimateCallTree(const CostProfile& profile,
                                          const CostTreeOptions& options = {});

}  // namespace perfkit
