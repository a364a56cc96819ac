// What std::vector lacks before C++23.
#pragma once

#include <vector>

namespace perfkit {

template <typename T>
void Append(std::vector<T>& target, const std::vector<T>& more) {
  target.insert(target.end(), more.begin(), more.end());
}

}  // namespace perfkit
