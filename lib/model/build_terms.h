// The words that summaries of every compiler share.
#pragma once

#include <algorithm>
#include <cstdint>
#include <string_view>
#include <vector>

#include "perfkit/model/summary.h"

namespace perfkit {

inline constexpr const char* kFrontendSection = "Frontend";
inline constexpr const char* kBackendSection = "Backend";
inline constexpr const char* kLinkerSection = "Linker";

inline constexpr const char* kBuildScriptRole = "build script";

// The CrateRun::mode of a run that makes no code.
inline constexpr const char* kCheckMode = "check";

// The section's length, or 0 if there is none.
inline uint64_t SectionTime(const std::vector<Section>& sections, std::string_view name) {
  const auto found = std::ranges::find(sections, name, &Section::name);
  return found == sections.end() ? 0 : found->value;
}

inline bool IsLibrary(const Crate& crate) {
  return crate.role.empty() || crate.role == "proc-macro";
}

// The same crate in any version.
inline Crate WithoutVersion(const Crate& crate) { return {.name = crate.name, .role = crate.role}; }

// By item or module: whether a row is one, and not a row for the time that none accounts for.
inline bool IsItemLabel(std::string_view label) {
  return label != kUnattributedLabel && label != kProfilerLabel && label != kWaitingLabel;
}

}  // namespace perfkit
