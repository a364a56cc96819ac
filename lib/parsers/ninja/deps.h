// Reads .ninja_deps, in which ninja keeps the headers that each compilation read.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"

namespace perfkit::ninja {

struct Deps {
  std::vector<std::string> paths;
  std::map<uint32_t, std::vector<uint32_t>> inputs;  // By output. All are indexes of `paths`.
};

// Versions 3 and 4. As for ninja, a record that is cut off ends the file.
absl::StatusOr<Deps> ParseDeps(std::string_view bytes);

}  // namespace perfkit::ninja
