// Grows a CallTree, merging equal stacks.
#pragma once

#include <cstdint>
#include <string_view>

#include "absl/container/flat_hash_map.h"
#include "base/saturating.h"
#include "base/text/string_pool.h"
#include "perfkit/model/call_tree.h"

namespace perfkit {

class CallTreeBuilder {
 public:
  static constexpr uint32_t kRoot = 0;

  CallTreeBuilder(std::string_view root_name, Unit unit);

  // The number of a name, for Child.
  uint32_t Name(std::string_view name);

  // The child of `parent` with that name, added if it is new.
  uint32_t Child(uint32_t parent, uint32_t name) {
    const auto [child, is_new] =
        children_.try_emplace((uint64_t{parent} << 32) | name, static_cast<uint32_t>(size()));
    if (is_new) tree_.nodes.push_back({.parent = parent, .name = name});
    return child->second;
  }

  void AddSelf(uint32_t node, uint64_t cost) {
    tree_.nodes[node].self = SaturatingAdd(tree_.nodes[node].self, cost);
  }

  // Adds all of `tree`, whose root becomes `node`.
  void Graft(uint32_t node, const CallTree& tree);

  size_t size() const { return tree_.nodes.size(); }

  CallTree Finish() &&;

 private:
  CallTree tree_;
  StringPool names_;
  absl::flat_hash_map<uint64_t, uint32_t> children_;
};

}  // namespace perfkit
