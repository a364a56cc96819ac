#include "analysis/dialects/clang/advice/uses.h"

#include <algorithm>

#include "base/text/text.h"

namespace perfkit::clang {
namespace {

// The nodes without which a name would be lacking.
struct Providers {
  // Any may hold the overload that is meant.
  std::vector<size_t> own;
  // Libraries declare a name in many places, so only the loss of all that give most of it counts.
  std::optional<size_t> library;
  Provision provision = Provision::kDeclared;
};

using ProvidersByName = absl::flat_hash_map<absl::string_view, Providers>;

ProvidersByName ProvidersIn(const RecordedBuild& build, const IncludeGraph& graph) {
  ProvidersByName by_name;
  for (size_t node = 1; node < graph.nodes().size() && !graph.nodes()[node].include; ++node) {
    const SourceFile& file = build.files[graph.nodes()[node].file];
    for (const auto& [name, definition] : file.definitions) {
      Providers& providers = by_name[name];
      if (file.is_own) {
        providers.own.push_back(node);
      } else if (!providers.library || definition.provision > providers.provision) {
        providers.library = node;
        providers.provision = definition.provision;
      } else if (definition.provision == providers.provision) {
        providers.library = graph.CommonGate(*providers.library, node);
      }
    }
  }
  return by_name;
}

}  // namespace

std::vector<std::vector<Use>> UsesOfNodes(const RecordedBuild& build, const IncludeGraph& graph) {
  const std::vector<IncludeGraph::Node>& nodes = graph.nodes();
  const ProvidersByName by_name = ProvidersIn(build, graph);
  std::vector<std::vector<Use>> uses(nodes.size());
  const auto note = [&](size_t provider, size_t user, const Use& use) {
    const size_t common = graph.CommonGate(provider, user);
    for (size_t node = provider; node != common; node = nodes[node].gate) {
      if (uses[node].empty() || uses[node].back().file != use.file) uses[node].push_back(use);
      if (use.line < uses[node].back().line) uses[node].back() = use;
    }
  };
  for (size_t user = 0; user < nodes.size() && !nodes[user].include; ++user) {
    const uint32_t file = nodes[user].file;
    if (build.files[file].may_run_at_start) note(user, 0, {.file = nodes[0].file});
    for (const auto& [name, line] : build.files[file].mentions) {
      const auto found = by_name.find(name);
      if (found == by_name.end()) continue;
      const Use use{file, line, std::string_view(name).substr(name.starts_with("::") ? 2 : 0)};
      for (const size_t provider : found->second.own) note(provider, user, use);
      if (found->second.library) note(*found->second.library, user, use);
    }
  }
  return uses;
}

}  // namespace perfkit::clang
