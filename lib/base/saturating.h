// Sums that stop at the largest value instead of wrapping.
#pragma once

#include <cstdint>
#include <limits>

namespace perfkit {

constexpr uint64_t SaturatingAdd(uint64_t a, uint64_t b) {
  return a + b < a ? std::numeric_limits<uint64_t>::max() : a + b;
}

constexpr uint64_t SaturatingSubtract(uint64_t a, uint64_t b) { return a > b ? a - b : 0; }

constexpr int64_t ToSigned(uint64_t value) {
  constexpr int64_t kLargest = std::numeric_limits<int64_t>::max();
  return value > uint64_t{kLargest} ? kLargest : static_cast<int64_t>(value);
}

// `after` - `before`.
constexpr int64_t SignedDifference(uint64_t after, uint64_t before) {
  return after >= before ? ToSigned(after - before) : -ToSigned(before - after);
}

constexpr uint64_t Magnitude(int64_t value) {
  return value < 0 ? 0 - static_cast<uint64_t>(value) : static_cast<uint64_t>(value);
}

}  // namespace perfkit
