// Tells namesakes apart.
#pragma once

#include <cstddef>
#include <map>
#include <string>

#include "base/text/text.h"

namespace perfkit {

class DistinctNames {
 public:
  // `name` the first time, and then with " #2" and so on.
  std::string Take(const std::string& name) {
    const size_t use = ++uses_[name];
    return use == 1 ? name : Take(Cat(name, " #", use));
  }

 private:
  std::map<std::string, size_t> uses_;
};

}  // namespace perfkit
