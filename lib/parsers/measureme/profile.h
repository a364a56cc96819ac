#pragma once
#include "perfkit/base/compression.h"
#include "perfkit/parsers/profile_set.h"
namespace perfkit::measureme {
// How to read one member of `set`.
ReadOptions MemberOptions(const ProfileSet& set, const Monitor& monitor);

// Profile::Read, for a caller that has unpacked the input to see what it is.
absl::StatusOr<Profile> ReadProfile(const Decompressed& input, const ReadOptions& options);

}  // namespace perfkit::measureme
