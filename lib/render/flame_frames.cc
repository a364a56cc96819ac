#include "render/flame_frames.h"

#include <algorithm>
#include <cmath>
#include <optional>
#include <utility>

#include "base/text/utf8.h"
#include "model/call_tree_builder.h"
#include "render/tree_shape.h"

namespace perfkit {
namespace {

// Template names in C++ and Rust can run to megabytes.
constexpr size_t kLongestName = 500;

// All are light enough for black text.
constexpr auto kWarmPalette = std::to_array<std::string_view>(
    {"#f6a15c", "#f9b872", "#fbcb7e", "#f7d774", "#f29a76", "#f5b08c", "#eec15e", "#f4ad4f",
     "#ef8f6b", "#fad99a", "#f0b96b", "#f8c39a", "#eda55f"});
constexpr auto kChangePalette =
    std::to_array<std::string_view>({"#5b9fe0", "#85b9ea", "#afd2f2", "#d3e5f7", "#e6e6e6",
                                     "#fadbd5", "#f7b9ae", "#f29584", "#eb6f5c"});
static_assert(kChangePalette.size() == (2 * kChangeSteps.size()) + 1);

// FNV-1a, since the standard and Abseil hashes may differ from one run or build to the next.
uint32_t ColourOfName(std::string_view name) {
  uint32_t hash = 2'166'136'261;
  for (const char byte : name) hash = (hash ^ static_cast<unsigned char>(byte)) * 16'777'619;
  return hash % kWarmPalette.size();
}

uint32_t ColourOfChange(uint64_t base, uint64_t change) {
  const auto before = static_cast<double>(base);
  const double difference = std::abs(static_cast<double>(change) - before);
  const auto strength = static_cast<size_t>(std::ranges::count_if(
      kChangeSteps, [&](int step) { return base != change && difference * 100 >= before * step; }));
  return static_cast<uint32_t>(change > base ? kChangeSteps.size() + strength
                                             : kChangeSteps.size() - strength);
}

std::vector<uint32_t> Choose(const CallTree& tree, std::vector<uint64_t> weights,
                             FrameChoice choice) {
  if (!choice.favours_small_branches) return HeaviestNodes(weights, choice.most);
  constexpr double kPrecision = 1000;
  std::vector<double> scales(weights.size());
  for (size_t node = 1; node < weights.size(); ++node) {
    const auto weight = static_cast<double>(weights[node]);
    const uint32_t parent = tree.nodes[node].parent;
    scales[node] = parent == 0 ? kPrecision / std::sqrt(weight + 1) : scales[parent];
    weights[node] = static_cast<uint64_t>(weight * scales[node]);
  }
  weights[0] = UINT64_MAX;
  return HeaviestNodes(weights, choice.most);
}

// Lays out `nodes` of `tree`. `describe` gives a node's costs and colour.
template <typename Describe>
FlameFrames Arrange(const CallTree& tree, const std::vector<uint32_t>& nodes, Describe describe) {
  FlameFrames result{.unit = tree.unit, .omitted = tree.nodes.size() - nodes.size()};
  result.frames.reserve(nodes.size());
  const auto name_of = [&](uint32_t node) -> auto& { return tree.names[tree.nodes[node].name]; };
  Children children(tree, nodes);
  std::vector<std::optional<uint32_t>> new_names(tree.names.size());

  std::vector<std::pair<uint32_t, uint32_t>> pending = {{0, 0}};
  while (!pending.empty()) {
    const auto [node, depth] = pending.back();
    pending.pop_back();
    std::optional<uint32_t>& name = new_names[tree.nodes[node].name];
    if (!name) {
      name = static_cast<uint32_t>(result.names.size());
      const std::string& text = name_of(node);
      result.names.push_back(text.size() > kLongestName ? ShortenedTo(kLongestName, text) : text);
    }
    FlameFrames::Frame& frame = result.frames.emplace_back(describe(node));
    frame.depth = depth;
    frame.name = *name;

    std::ranges::sort(children.Of(node), std::greater(), name_of);
    for (const uint32_t child : children.Of(node)) pending.emplace_back(child, depth + 1);
  }
  return result;
}

// The stacks of both trees, with the costs of `costed` alone. Calls that pass the same two trees
// number their nodes alike.
CallTree Union(const CallTree& base, const CallTree& change, const CallTree& costed) {
  CallTreeBuilder builder(change.names[change.nodes[0].name], change.unit);
  for (CallTree bare : {base, change}) {
    for (CallTree::Node& node : bare.nodes) node.self = 0;
    builder.Graft(CallTreeBuilder::kRoot, bare);
  }
  builder.Graft(CallTreeBuilder::kRoot, costed);
  return std::move(builder).Finish();
}

}  // namespace

FlameFrames PlainFrames(const CallTree& tree, FrameChoice choice) {
  const std::vector<uint64_t> totals = tree.InclusiveCosts();
  FlameFrames result = Arrange(tree, Choose(tree, totals, choice), [&](uint32_t node) {
    return FlameFrames::Frame{.colour = ColourOfName(tree.names[tree.nodes[node].name]),
                              .cost = {totals[node], tree.nodes[node].self}};
  });
  result.palette = kWarmPalette;
  return result;
}

FlameFrames DifferentialFrames(const CallTree& base, const CallTree& change, FrameChoice choice) {
  const CallTree before = Union(base, change, base);
  const CallTree after = Union(base, change, change);
  const std::vector<uint64_t> old_totals = before.InclusiveCosts();
  const std::vector<uint64_t> totals = after.InclusiveCosts();
  std::vector<uint64_t> weights(totals.size());
  std::ranges::transform(old_totals, totals, weights.begin(), std::ranges::max);

  FlameFrames result = Arrange(after, Choose(after, weights, choice), [&](uint32_t node) {
    return FlameFrames::Frame{.colour = ColourOfChange(old_totals[node], totals[node]),
                              .cost = {totals[node], after.nodes[node].self},
                              .base = {old_totals[node], before.nodes[node].self}};
  });
  result.is_differential = true;
  result.palette = kChangePalette;
  return result;
}

}  // namespace perfkit
