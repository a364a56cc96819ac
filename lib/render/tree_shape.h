// What the views of a call tree need to know about its shape.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "absl/status/status.h"
#include "perfkit/model/call_tree.h"

namespace perfkit {

// A caller may have filled the tree in by hand: kInvalidArgument unless its indexes are sound.
absl::Status CheckTree(const CallTree& tree);

// The `count` heaviest nodes, in order of index. If no node outweighs its parent, they form a tree.
std::vector<uint32_t> HeaviestNodes(std::span<const uint64_t> weights, size_t count);

// Each node's children, among `nodes`.
class Children {
 public:
  Children(const CallTree& tree, std::span<const uint32_t> nodes);

  std::span<uint32_t> Of(uint32_t node) {
    return std::span(children_).subspan(starts_[node], starts_[node + 1] - starts_[node]);
  }

 private:
  std::vector<uint32_t> starts_;
  std::vector<uint32_t> children_;
};

}  // namespace perfkit
