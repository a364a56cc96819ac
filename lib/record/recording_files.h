// Adds files to a folder of recordings, in which other recordings may be at work.
#pragma once

#include <filesystem>

#include "absl/status/statusor.h"
#include "model/recorded_build.h"

namespace perfkit {

// Moves `file` to `wanted`, or to a name like it if that is taken, and returns where it is.
absl::StatusOr<std::filesystem::path> MoveWithoutReplacing(const std::filesystem::path& file,
                                                           const std::filesystem::path& wanted);

// In its folder. Returns the path of its file.
absl::StatusOr<std::filesystem::path> SaveBuild(const RecordedBuild& build);

}  // namespace perfkit
