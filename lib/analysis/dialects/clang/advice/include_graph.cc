#include "analysis/dialects/clang/advice/include_graph.h"

#include <algorithm>
#include <utility>

namespace perfkit::clang {

std::optional<IncludeGraph> IncludeGraph::Of(const BuildEvidence& evidence, size_t step) {
  const RecordedStep& recorded = evidence.build.steps[step];
  if (!recorded.source || !evidence.graph.steps[step].runs) return std::nullopt;
  IncludeGraph graph;
  const auto add = [&](uint32_t file) {
    if (graph.node_of_file_.try_emplace(file, graph.nodes_.size()).second)
      graph.nodes_.push_back({.file = file});
  };
  add(*recorded.source);
  std::ranges::for_each(recorded.headers, add);
  for (size_t node = 0; node < graph.node_of_file_.size(); ++node) {
    const SourceFile& file = evidence.build.files[graph.nodes_[node].file];
    if (!file.is_scanned && (file.is_own || node == 0)) return std::nullopt;
    graph.AddIncludes(file, node);
  }
  for (const auto& [file, time] : evidence.steps[step].header_times) {
    if (graph.node_of_file_.contains(file)) graph.nodes_[graph.NodeOf(file)].self_time += time;
  }
  graph.FindGates();
  return graph;
}

void IncludeGraph::AddIncludes(const SourceFile& file, size_t node) {
  for (size_t include = 0; include < file.includes.size(); ++include) {
    size_t from = node;
    for (const uint32_t included : file.includes[include].files) {
      const auto found = node_of_file_.find(included);
      if (found == node_of_file_.end()) continue;
      if (file.is_own && from == node) {
        from = nodes_.size();
        nodes_[node].next.push_back(from);
        nodes_.push_back({.file = nodes_[node].file, .include = include});
      }
      nodes_[from].next.push_back(found->second);
    }
  }
}

// A header that no line leads to came by a macro or a flag, and is taken to stay whatever else
// goes.
std::vector<size_t> IncludeGraph::LeavesFirst() {
  std::vector<size_t> order;
  std::vector<bool> is_seen(nodes_.size());
  std::vector<std::pair<size_t, size_t>> stack = {{0, 0}};
  is_seen[0] = true;
  for (size_t unseen = 0; !stack.empty();) {
    auto& [node, taken] = stack.back();
    if (node == 0 && taken == nodes_[0].next.size()) {
      while (unseen < nodes_.size() && is_seen[unseen]) ++unseen;
      if (unseen < nodes_.size()) nodes_[0].next.push_back(unseen);
    }
    if (taken == nodes_[node].next.size()) {
      order.push_back(node);
      stack.pop_back();
    } else if (const size_t next = nodes_[node].next[taken++]; !is_seen[next]) {
      is_seen[next] = true;
      stack.emplace_back(next, 0);
    }
  }
  return order;
}

size_t IncludeGraph::CommonGate(size_t a, size_t b) const {
  while (a != b) {
    size_t& deeper = nodes_[a].rank > nodes_[b].rank ? a : b;
    deeper = nodes_[deeper].gate;
  }
  return a;
}

// Gates are dominators, found by Cooper, Harvey and Kennedy's iteration.
void IncludeGraph::FindGates() {
  const std::vector<size_t> order = LeavesFirst();
  for (size_t at = 0; at < order.size(); ++at) nodes_[order[at]].rank = order.size() - at;
  std::vector<bool> has_gate(nodes_.size());
  has_gate[0] = true;
  for (bool changed = true; std::exchange(changed, false);) {
    for (size_t at = order.size(); at-- > 0;) {
      for (const size_t next : nodes_[order[at]].next) {
        const size_t gate = has_gate[next] ? CommonGate(nodes_[next].gate, order[at]) : order[at];
        changed |= !has_gate[next] || gate != nodes_[next].gate;
        has_gate[next] = true;
        nodes_[next].gate = gate;
      }
    }
  }
  for (const size_t index : order) {
    Node& node = nodes_[index];
    node.gated_time += node.self_time;
    if (index != 0) nodes_[node.gate].gated_time += node.gated_time;
  }
}

}  // namespace perfkit::clang
