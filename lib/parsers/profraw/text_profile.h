// Reads the text form of LLVM's instrumentation profiles (.proftext).
#pragma once

#include <optional>

#include "absl/status/statusor.h"
#include "model/profile_counts.h"
#include "parsers/profraw/profile_header.h"
#include "perfkit/base/source.h"

namespace perfkit::profraw {

// Nothing if `source` does not start as such a profile does. llvm-profdata checks the rest.
absl::StatusOr<std::optional<ProfileHeader>> ReadTextHeader(const Source& source);

// As `llvm-profdata merge --text` writes it. Context-sensitive counts are left out, since they
// count the same runs again.
absl::StatusOr<ProfileCounts> ReadTextCounts(const Source& source, const ReadOptions& options);

}  // namespace perfkit::profraw
