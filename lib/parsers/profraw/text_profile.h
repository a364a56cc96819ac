// Recognises the text form of LLVM's instrumentation profiles (.proftext).
#pragma once

#include <optional>

#include "absl/status/statusor.h"
#include "parsers/profraw/profile_header.h"
#include "perfkit/base/source.h"

namespace perfkit::profraw {

// Nothing if `source` does not start as such a profile does. llvm-profdata checks the rest.
absl::StatusOr<std::optional<ProfileHeader>> ReadTextHeader(const Source& source);

}  // namespace perfkit::profraw
