// Where a path that is to be written really leads.
#pragma once

#include <filesystem>

#include "absl/status/statusor.h"
#include "base/io/descriptor.h"

namespace perfkit {

// Where the symbolic links at the end of `path` lead, which need not exist. It stops at the name of
// a descriptor.
std::filesystem::path FollowLinks(std::filesystem::path path);

// Whether `path` stands for a descriptor, as /dev/stdout, /dev/fd/3 and /proc/1/fd/2 do.
bool NamesDescriptor(const std::filesystem::path& path);

// For such a path: a descriptor that writes after what that one has written.
absl::StatusOr<Descriptor> JoinDescriptor(const std::filesystem::path& path);

}  // namespace perfkit
