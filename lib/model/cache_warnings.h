// What several results say when a cache made a recording unlike a whole, ordinary build.
#pragma once

#include <string>
#include <vector>

#include "model/diagnostic_codes.h"
#include "model/recorded_build.h"

namespace perfkit {

// Empty without any crates.
inline Diagnostics ColdCacheWarning(const std::vector<std::string>& crates) {
  if (crates.empty()) return {};
  return {Diagnose("cold_cache", SomeOf(crates),
                   " compiled from scratch, since recordings keep an incremental cache of their "
                   "own; for the real cost of an edit, edit and record once more")};
}

inline Diagnostics CachedFilesWarning(const RecordedBuild& build) {
  std::vector<std::string> cached;
  for (const RecordedStep& step : build.steps) {
    if (step.was_cached) cached.push_back(step.crate.name);
  }
  if (cached.empty()) return {};
  return {Diagnose(
      "missing_profiles", "ccache answered for ", Counted(cached.size(), "file"), " (",
      SomeOf(cached),
      "), which no compiler then timed or traced; record with CCACHE_DISABLE=1 to see them")};
}

}  // namespace perfkit
