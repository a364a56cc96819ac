// What a path that is added to a set of profiles stands for.
#pragma once

#include <filesystem>
#include <vector>

#include "absl/status/statusor.h"
#include "perfkit/parsers/profile_set.h"

namespace perfkit {

struct Found {
  std::vector<std::filesystem::path> profiles;
  Diagnostics diagnostics;
  ProfileSet::Builds builds;
};

// As ProfileSet::AddPath describes.
absl::StatusOr<Found> FindProfiles(const std::filesystem::path& path, const ReadOptions& options);

}  // namespace perfkit
