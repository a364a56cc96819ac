// The frames of a flame graph: chosen, ordered and coloured, but not yet drawn.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "perfkit/model/call_tree.h"

namespace perfkit {

struct FlameFrames {
  struct Cost {
    uint64_t total = 0;
    uint64_t self = 0;
  };

  struct Frame {
    uint32_t depth = 0;
    uint32_t name = 0;    // An index into `names`.
    uint32_t colour = 0;  // An index into `palette`.
    Cost cost;
    Cost base;  // In a differential graph.
  };

  Unit unit;
  bool is_differential = false;
  std::span<const std::string_view> palette;
  std::vector<std::string> names;
  // Depth first from the root, with siblings in order of name.
  std::vector<Frame> frames;
  size_t omitted = 0;  // Frames that were not kept.
};

// The changes, in percent, at which a differential graph takes a stronger colour. Its palette runs
// from the largest fall, through no change, to the largest rise.
inline constexpr std::array<int, 4> kChangeSteps = {1, 5, 15, 40};

// The costliest frames are kept.
struct FrameChoice {
  size_t most = 0;
  // Gives each frame of the first row enough for a graph of its own, at the cost of the largest.
  bool favours_small_branches = false;
};

FlameFrames PlainFrames(const CallTree& tree, FrameChoice choice);
FlameFrames DifferentialFrames(const CallTree& base, const CallTree& change, FrameChoice choice);

}  // namespace perfkit
