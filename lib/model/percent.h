// Shares and changes in percent.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "base/saturating.h"

namespace perfkit {

// Nothing when `whole` is 0.
inline std::optional<double> PercentOf(uint64_t part, uint64_t whole) {
  if (whole == 0) return std::nullopt;
  return static_cast<double>(part) / static_cast<double>(whole) * 100;
}

// Nothing when `base` is 0.
inline std::optional<double> PercentChange(uint64_t base, uint64_t change) {
  if (base == 0) return std::nullopt;
  // Multiplied first, so that 100 to 107 is exactly the 7 that a user would type.
  return 100 * static_cast<double>(SignedDifference(change, base)) / static_cast<double>(base);
}

// Divides `whole` in proportion to `weights`, so that the parts add up to it exactly. They are all
// 0 if the weights are.
std::vector<uint64_t> Apportion(uint64_t whole, const std::vector<uint64_t>& weights);

}  // namespace perfkit
