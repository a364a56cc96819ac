// Ceilings on untrusted input.
#pragma once

#include <cstdint>
#include <string_view>

#include "absl/status/status.h"

namespace perfkit {

// Input past a limit is refused with kResourceExhausted and a message that names the limit.
struct Limits {
  // What one compressed or piped input may unpack to.
  uint64_t unpacked_bytes = uint64_t{32} << 30;
  // How many times input may grow beyond its first 256 MiB, by unpacking or by strings' references.
  uint64_t expansion_ratio = 1000;
  // One string of a self-profile, with its references expanded.
  uint64_t string_bytes = uint64_t{16} << 20;
  // All labels of a self-profile together, with their references expanded.
  uint64_t label_bytes = uint64_t{256} << 20;
  // Intervals inside one another.
  uint64_t nesting_depth = 100'000;
  // Threads in one self-profile.
  uint64_t threads = 100'000;
  // One line of a text format.
  uint64_t line_bytes = uint64_t{16} << 20;
  // A JSON or TOML file, which is parsed in memory. Each of its values counts as 16 bytes at least.
  uint64_t document_bytes = uint64_t{256} << 20;

  // Sets one limit from "NAME=VALUE", where NAME is a field above and VALUE is as for ParseSize.
  absl::Status Set(std::string_view assignment);
};

}  // namespace perfkit
