#include "perfkit/render/folded.h"

#include <algorithm>
#include <string>
#include <utility>
#include <vector>

#include "base/io/buffered_writer.h"
#include "base/saturating.h"
#include "base/status.h"
#include "model/call_tree_builder.h"
#include "render/tree_shape.h"

namespace perfkit {
namespace {

constexpr uint64_t kLinesPerReport = 1024;

char SafeByte(char byte) {
  if (byte == ';') return ':';
  return byte >= '\t' && byte <= '\r' ? ' ' : byte;
}

bool IsSafe(const std::string& name) {
  return std::ranges::all_of(name, [](char byte) { return SafeByte(byte) == byte; });
}

// Names may become equal, so the tree is built again to merge their stacks.
CallTree WithSafeNames(CallTree tree) {
  for (std::string& name : tree.names) std::ranges::transform(name, name.begin(), SafeByte);
  CallTreeBuilder builder(tree.names[tree.nodes[0].name], tree.unit);
  builder.Graft(CallTreeBuilder::kRoot, tree);
  return std::move(builder).Finish();
}

// What each of `nodes` costs beyond those of its children that are among them.
std::vector<uint64_t> OwnCosts(const CallTree& tree, const std::vector<uint32_t>& nodes) {
  std::vector<bool> is_kept(tree.nodes.size());
  for (const uint32_t node : nodes) is_kept[node] = true;
  std::vector<uint64_t> costs(tree.nodes.size());
  for (size_t i = costs.size(); i-- > 0;) {
    costs[i] = SaturatingAdd(costs[i], tree.nodes[i].self);
    uint64_t& parent = costs[tree.nodes[i].parent];
    if (!is_kept[i]) parent = SaturatingAdd(parent, costs[i]);
  }
  return costs;
}

// A node gives its own line, "name COST", and the block of lines that go on from "name;". Another
// name can sort between the two, so they are ordered apart.
struct Piece {
  std::string text;
  size_t prefix_size = 0;
  uint32_t node = 0;
  bool is_line = false;
};

absl::Status WriteLines(const CallTree& tree, const FoldedOptions& options, Sink& sink) {
  const std::vector<uint32_t> nodes =
      HeaviestNodes(tree.InclusiveCosts(), options.max_stacks.value_or(tree.nodes.size()));
  const std::vector<uint64_t> costs = OwnCosts(tree, nodes);
  Children children(tree, nodes);

  std::string prefix;
  std::vector<Piece> pending;
  const auto push = [&](std::span<const uint32_t> siblings) {
    const auto first = static_cast<ptrdiff_t>(pending.size());
    for (const uint32_t node : siblings) {
      const std::string& name = tree.names[tree.nodes[node].name];
      pending.push_back({Cat(name, " ", costs[node], "\n"), prefix.size(), node, true});
      if (children.Of(node).empty()) continue;
      pending.push_back({Cat(name, ";"), prefix.size(), node, false});
    }
    std::ranges::sort(pending.begin() + first, pending.end(), std::greater(), &Piece::text);
  };

  BufferedWriter out(sink);
  push(std::span(nodes).first(1));
  for (uint64_t lines = 0; !pending.empty() && out.status().ok();) {
    const Piece piece = std::move(pending.back());
    pending.pop_back();
    prefix.resize(piece.prefix_size);
    prefix += piece.text;
    if (!piece.is_line) {
      push(children.Of(piece.node));
      continue;
    }
    if (lines++ % kLinesPerReport == 0) {
      RETURN_IF_ERROR(options.monitor.Report("writing stacks", lines, nodes.size()));
    }
    out.Append(prefix);
  }
  return out.Flush();
}

}  // namespace

absl::Status WriteFoldedStacks(const CallTree& tree, const FoldedOptions& options, Sink& sink) {
  RETURN_IF_ERROR(CheckTree(tree));
  if (options.max_stacks == 0) return InvalidArgument("max_stacks must be at least 1");
  if (std::ranges::all_of(tree.names, IsSafe)) return WriteLines(tree, options, sink);
  return WriteLines(WithSafeNames(tree), options, sink);
}

}  // namespace perfkit
