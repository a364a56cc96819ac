// The file work that only the drivers do, through Boost.Filesystem. What every build of the library
// needs is in files.h.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "absl/status/statusor.h"

namespace perfkit {

// Each of these is false if `path` cannot be examined.
bool IsProgram(const std::filesystem::path& path);  // A regular file that this process may run.
bool IsEmptyFile(const std::filesystem::path& path);
bool IsLink(const std::filesystem::path& path);
bool IsFolderItself(const std::filesystem::path& path);  // Not a link to one.

// Sorted by length first, so that "9" comes before "10".
absl::StatusOr<std::vector<std::string>> NamesIn(const std::filesystem::path& folder);

// Replaces `to`. An error reads "TO: FAILURE: REASON".
absl::Status Rename(const std::filesystem::path& from, const std::filesystem::path& to,
                    std::string_view failure);
absl::Status CopyPermissions(const std::filesystem::path& from, const std::filesystem::path& to);
// For whoever may read it.
absl::Status MakeExecutable(const std::filesystem::path& file);

}  // namespace perfkit
