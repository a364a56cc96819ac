// The metadata string, which is JSON except that rustc writes `cmd` with Rust's escapes.
#pragma once

#include <string>
#include <string_view>

#include "absl/status/statusor.h"
#include "perfkit/model/metadata.h"

namespace perfkit::measureme {

// Errors do not name the file.
absl::StatusOr<Metadata> ParseMetadata(std::string_view text);

}  // namespace perfkit::measureme
