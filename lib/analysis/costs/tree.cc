// Stacks are estimated in three steps. The calls that close a cycle are dropped. From the leaves
// up, each function's cost is then shared among its callers, which makes the graph add up again.
// Last, the graph is unrolled from the top, the costliest stack first.

#include <algorithm>
#include <map>
#include <queue>
#include <utility>

#include "analysis/costs/events.h"
#include "analysis/costs/folding.h"
#include "analysis/costs/symbols.h"
#include "base/status.h"
#include "model/call_tree_builder.h"
#include "perfkit/analysis/cost_tree.h"

namespace perfkit {
namespace costs {
namespace {

// Hands out `amount` in proportion to weights that add up to `whole`, losing nothing to rounding.
class Divider {
 public:
  Divider(uint64_t amount, uint64_t whole) : amount_(amount), whole_(whole) {}

  uint64_t Take(uint64_t weight) {
    weights_ = SaturatingAdd(weights_, weight);
    uint64_t due = amount_;
    if (weights_ < whole_) {
      const long double exact = static_cast<long double>(amount_) * weights_ / whole_;
      due = amount_ == whole_ ? weights_ : static_cast<uint64_t>(std::min<long double>(exact, due));
    }
    return due - std::exchange(given_, due);
  }

 private:
  uint64_t amount_;
  uint64_t whole_;
  uint64_t weights_ = 0;
  uint64_t given_ = 0;
};

struct Edge {
  uint32_t callee = 0;
  uint64_t cost = 0;
};

// Node 0 stands for the region, and calls whatever has no other caller.
struct Node {
  uint32_t name = 0;
  uint64_t self = 0;
  uint64_t total = 0;
  std::vector<Edge> edges;  // The costliest first.
};
using Graph = std::vector<Node>;

std::string FrameName(const FunctionName& function, std::string_view name) {
  if (!IsAddress(name)) return WithoutBuildMarks(name);
  const size_t digits = std::min(name.find_first_not_of('0', 2), name.size() - 1);
  return Cat("0x", name.substr(digits), " [", BaseName(function.object), "]");
}

// Drops each edge that leads back to a node above it. Returns the nodes, callees before callers.
std::vector<uint32_t> BreakCycles(Graph& graph) {
  enum class State : uint8_t { kNew, kOnPath, kDone };
  std::vector<State> states(graph.size(), State::kNew);
  std::vector<uint32_t> order;
  std::vector<std::pair<uint32_t, size_t>> path = {{0, 0}};
  while (!path.empty()) {
    const uint32_t node = path.back().first;
    const size_t next = path.back().second++;
    states[node] = State::kOnPath;
    if (next == graph[node].edges.size()) {
      states[node] = State::kDone;
      order.push_back(node);
      path.pop_back();
    } else if (Edge& edge = graph[node].edges[next]; states[edge.callee] == State::kOnPath) {
      edge.cost = 0;
    } else if (states[edge.callee] == State::kNew) {
      path.emplace_back(edge.callee, 0);
    }
  }
  return order;
}

// Makes each node's total equal both its self plus its edges, and the edges that lead to it.
void Balance(Graph& graph, const std::vector<uint32_t>& order) {
  std::vector<std::vector<Edge*>> incoming(graph.size());
  for (Node& node : graph) {
    for (Edge& edge : node.edges) incoming[edge.callee].push_back(&edge);
  }
  for (const uint32_t index : order) {
    Node& node = graph[index];
    node.total = node.self;
    for (const Edge& edge : node.edges) node.total = SaturatingAdd(node.total, edge.cost);
    uint64_t whole = 0;
    for (const Edge* edge : incoming[index]) whole = SaturatingAdd(whole, edge->cost);
    // With no weights at all, the first edge takes everything, and that one is the region's.
    Divider divider(node.total, whole);
    for (Edge* edge : incoming[index]) edge->cost = divider.Take(edge->cost);
  }
  for (Node& node : graph) std::erase_if(node.edges, [](const Edge& e) { return e.cost == 0; });
}

class TreeEstimator {
 public:
  TreeEstimator(const CostProfile& profile, Events events, size_t event)
      : profile_(&profile),
        events_(std::move(events)),
        event_(event),
        folded_(FoldNames(profile)),
        tree_("all", Unit{events_.names()[event]}) {}

  CallTree Estimate(size_t max_nodes) && {
    const std::vector<RegionParts> regions = GroupByRegion(*profile_);
    for (const RegionParts& region : regions) {
      graphs_.push_back(GraphOf(region));
      Balance(graphs_.back(), BreakCycles(graphs_.back()));
      uint32_t top = CallTreeBuilder::kRoot;
      if (regions.size() > 1 || !region.name.empty()) {
        top = tree_.Child(top, tree_.Name(RegionLabel(region.name, false)));
      }
      Expand({graphs_.back()[0].total, top, graphs_.size() - 1, 0});
    }
    // Functions of one name share a node of the tree, so its size alone would not bound the work.
    for (size_t done = 0; !waiting_.empty() && done + 2 * waiting_.size() < max_nodes; ++done) {
      const Stack stack = waiting_.top();
      waiting_.pop();
      Expand(stack);
    }
    for (; !waiting_.empty(); waiting_.pop()) CutShort(waiting_.top());
    return std::move(tree_).Finish();
  }

 private:
  struct Stack {
    uint64_t cost;
    uint32_t tree_node;
    size_t graph;
    uint32_t node;

    auto operator<=>(const Stack&) const = default;
  };

  Graph GraphOf(const RegionParts& region) {
    Graph graph(1);
    absl::flat_hash_map<uint32_t, uint32_t> indexes;
    std::map<std::pair<uint32_t, uint32_t>, uint64_t> edges;
    const auto add_edge = [&](uint32_t caller, uint32_t callee, uint64_t cost) {
      uint64_t& sum = edges[{caller, callee}];
      sum = SaturatingAdd(sum, cost);
    };
    for (const CostPart* part : region.parts) {
      const std::vector<uint64_t> uncalled = UncalledCosts(*part, events_, event_);
      std::vector<uint32_t> nodes;
      for (const CostPart::Function& function : part->functions) {
        const FoldedName& folded = folded_[function.name];
        const auto [entry, is_new] = indexes.try_emplace(folded.function, graph.size());
        if (is_new) {
          graph.push_back({tree_.Name(FrameName(profile_->functions[function.name], folded.name))});
        }
        Node& node = graph[entry->second];
        node.self = SaturatingAdd(node.self, events_.Count(function.self, event_));
        add_edge(0, entry->second, uncalled[nodes.size()]);
        nodes.push_back(entry->second);
      }
      for (const CostPart::Call& call : part->calls) {
        const uint64_t cost = events_.Count(call.inclusive, event_);
        if (cost == 0 || folded_[part->functions[call.callee].name].is_deeper) continue;
        add_edge(nodes[call.caller], nodes[call.callee], cost);
      }
    }
    for (const auto& [ends, cost] : edges) graph[ends.first].edges.push_back({ends.second, cost});
    for (Node& node : graph) std::ranges::stable_sort(node.edges, std::greater(), &Edge::cost);
    return graph;
  }

  void Expand(const Stack& stack) {
    const Graph& graph = graphs_[stack.graph];
    const Node& node = graph[stack.node];
    Divider divider(stack.cost, node.total);
    tree_.AddSelf(stack.tree_node, divider.Take(node.self));
    for (const Edge& edge : node.edges) {
      const uint64_t cost = divider.Take(edge.cost);
      if (cost == 0) continue;
      waiting_.push(
          {cost, tree_.Child(stack.tree_node, graph[edge.callee].name), stack.graph, edge.callee});
    }
  }

  void CutShort(const Stack& stack) {
    const Node& node = graphs_[stack.graph][stack.node];
    const uint64_t self = Divider(stack.cost, node.total).Take(node.self);
    tree_.AddSelf(stack.tree_node, self);
    if (self == stack.cost) return;
    tree_.AddSelf(tree_.Child(stack.tree_node, tree_.Name("(further calls)")), stack.cost - self);
  }

  const CostProfile* profile_;
  Events events_;
  size_t event_;
  std::vector<FoldedName> folded_;
  CallTreeBuilder tree_;
  std::vector<Graph> graphs_;
  std::priority_queue<Stack> waiting_;
};

}  // namespace
}  // namespace costs

absl::StatusOr<CallTree> EstimateCallTree(const CostProfile& profile,
                                          const CostTreeOptions& options) {
  costs::Events events(profile.events);
  ASSIGN_OR_RETURN(const size_t event, costs::FindEvent(events.names(), options.event));
  CallTree tree =
      costs::TreeEstimator(profile, std::move(events), event).Estimate(options.max_nodes);
  tree.diagnostics = profile.diagnostics;
  return tree;
}

}  // namespace perfkit
