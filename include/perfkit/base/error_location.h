// Where in its input an error arose. The message says the same for people.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "absl/status/status.h"

namespace perfkit {

struct ErrorLocation {
  std::string path;                // Empty when the error is not about one input.
  std::optional<uint64_t> offset;  // In bytes, for binary formats.
  std::optional<uint64_t> line;    // From 1, for text formats.
};

ErrorLocation LocationOf(const absl::Status& status);

}  // namespace perfkit
