// Tells a crate that a change added or removed from one that a recording merely lacks, as after a
// warm cache or a build that stopped early.
#pragma once

#include <string>
#include <vector>

#include "perfkit/model/summary.h"

namespace perfkit {

// What may explain a crate that is in one recording and not in the other.
enum class Lacking : uint8_t {
  kBase,    // The change added a dependency or a target.
  kChange,  // The change removed a dependency.
  kRepeat,  // Nothing: they are runs of one build.
};

// The labels of the crates of `other` that `recording` should hold too, and does not. Those that
// `removed` names, and what only they needed, are not among them.
std::vector<std::string> MissingCrates(const Summary& recording, Lacking role, const Summary& other,
                                       const std::vector<std::string>& removed);

}  // namespace perfkit
