#include "model/percent.h"

#include <numeric>

namespace perfkit {

std::vector<uint64_t> Apportion(uint64_t whole, const std::vector<uint64_t>& weights) {
  const uint64_t sum = std::accumulate(weights.begin(), weights.end(), uint64_t{0}, SaturatingAdd);
  std::vector<uint64_t> parts(weights.size());
  uint64_t weight_so_far = 0;
  uint64_t given = 0;
  for (size_t i = 0; i < weights.size() && sum > 0; ++i) {
    weight_so_far = SaturatingAdd(weight_so_far, weights[i]);
    parts[i] = static_cast<uint64_t>(__uint128_t{whole} * weight_so_far / sum) - given;
    given += parts[i];
  }
  return parts;
}

}  // namespace perfkit
