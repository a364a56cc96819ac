#include "render/tree_shape.h"

#include <algorithm>
#include <numeric>

#include "base/status.h"

namespace perfkit {

absl::Status CheckTree(const CallTree& tree) {
  if (tree.nodes.empty()) return InvalidArgument("the call tree has no root");
  for (size_t i = 0; i < tree.nodes.size(); ++i) {
    if (tree.nodes[i].name >= tree.names.size()) {
      return InvalidArgument("node ", i, " of the call tree has no name");
    }
    if (tree.nodes[i].parent >= std::max<size_t>(i, 1)) {
      return InvalidArgument("node ", i, " of the call tree does not come after its parent");
    }
  }
  return absl::OkStatus();
}

std::vector<uint32_t> HeaviestNodes(std::span<const uint64_t> weights, size_t count) {
  std::vector<uint32_t> nodes(weights.size());
  std::iota(nodes.begin(), nodes.end(), 0);
  if (count >= nodes.size()) return nodes;

  // A tie goes to the lower index, so that a parent wins over its child.
  std::ranges::nth_element(nodes, nodes.begin() + static_cast<ptrdiff_t>(count),
                           [&](uint32_t a, uint32_t b) {
                             return weights[a] != weights[b] ? weights[a] > weights[b] : a < b;
                           });
  nodes.resize(count);
  std::ranges::sort(nodes);
  return nodes;
}

Children::Children(const CallTree& tree, std::span<const uint32_t> nodes)
    : starts_(tree.nodes.size() + 1), children_(nodes.size()) {
  for (const uint32_t node : nodes) {
    if (node != 0) ++starts_[tree.nodes[node].parent];
  }
  // Each entry is now the end of its range, and filling the range moves it to the start.
  std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
  for (const uint32_t node : nodes) {
    if (node != 0) children_[--starts_[tree.nodes[node].parent]] = node;
  }
}

}  // namespace perfkit
