// Keeps the work that an input causes in proportion to its size.
#pragma once

#include <cstdint>

#include "perfkit/base/limits.h"

namespace perfkit {

// Whether `stored` bytes that have grown to `expanded` are past the limit `expansion_ratio`.
inline bool IsOverExpanded(uint64_t stored, uint64_t expanded, const Limits& limits) {
  // Sound input can grow by any ratio while it is small, and this much is soon done.
  constexpr uint64_t kFreeBytes = uint64_t{256} << 20;
  return expanded > kFreeBytes && expanded / (stored + 1) >= limits.expansion_ratio;
}

}  // namespace perfkit
