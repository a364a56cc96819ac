// Reads rustc's self-profiles into the event store.
#pragma once

#include <string_view>

#include "absl/status/statusor.h"
#include "perfkit/base/compression.h"
#include "perfkit/parsers/profile.h"

namespace perfkit::measureme {

bool StartsAsProfile(std::string_view head, const Source& source);

absl::StatusOr<Profile> ReadProfile(const Decompressed& input, const ReadOptions& options);

}  // namespace perfkit::measureme
