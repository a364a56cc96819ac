#include "perfkit/model/call_tree.h"

#include <utility>

#include "base/text/utf8.h"
#include "model/call_tree_builder.h"

namespace perfkit {

std::vector<uint64_t> CallTree::InclusiveCosts() const {
  std::vector<uint64_t> costs(nodes.size());
  for (size_t i = nodes.size(); i-- > 0;) {
    costs[i] = SaturatingAdd(costs[i], nodes[i].self);
    if (i > 0) costs[nodes[i].parent] = SaturatingAdd(costs[nodes[i].parent], costs[i]);
  }
  return costs;
}

CallTreeBuilder::CallTreeBuilder(std::string_view root_name, Unit unit) {
  tree_.unit = std::move(unit);
  tree_.nodes.push_back({.parent = kRoot, .name = Name(root_name)});
}

uint32_t CallTreeBuilder::Name(std::string_view name) {
  return IsValidUtf8(name) ? names_.Intern(name) : names_.Intern(ToValidUtf8(name));
}

void CallTreeBuilder::Graft(uint32_t node, const CallTree& tree) {
  std::vector<uint32_t> names;
  names.reserve(tree.names.size());
  for (const std::string& name : tree.names) names.push_back(Name(name));

  std::vector<uint32_t> copies;
  copies.reserve(tree.nodes.size());
  for (const CallTree::Node& original : tree.nodes) {
    copies.push_back(copies.empty() ? node : Child(copies[original.parent], names[original.name]));
    AddSelf(copies.back(), original.self);
  }
}

CallTree CallTreeBuilder::Finish() && {
  tree_.names = names_.ToVector();
  return std::move(tree_);
}

}  // namespace perfkit
