// What both `record` and `explain` say of an edit that was compiled without its cache.
#pragma once

#include <string>
#include <vector>

#include "model/diagnostic_codes.h"

namespace perfkit {

// Empty without any crates.
inline Diagnostics ColdCacheWarning(const std::vector<std::string>& crates) {
  if (crates.empty()) return {};
  return {Diagnose("cold_cache", SomeOf(crates),
                   " compiled from scratch, since recordings keep an incremental cache of their "
                   "own; for the real cost of an edit, edit and record once more")};
}

}  // namespace perfkit
