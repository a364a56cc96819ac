// Something odd that did not stop a call.
#pragma once

#include <string>
#include <vector>

namespace perfkit {

struct Diagnostic {
  std::string code;     // For programs: a stable snake_case name, such as "overlapping_intervals".
  std::string message;  // For people: what was found, where, and what to do about it.

  bool operator==(const Diagnostic&) const = default;
};

using Diagnostics = std::vector<Diagnostic>;

}  // namespace perfkit
