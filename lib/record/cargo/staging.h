// Where rustc leaves its profiles until the build is over.
//
// rustc names a profile after its process id and overwrites any file of that name, while every
// container has the same ids. So each compilation gets an empty folder, STAGING/RUN/.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "absl/status/statusor.h"

namespace perfkit::cargo {

struct MovedProfile {
  std::string run;
  std::filesystem::path path;
};

// Moves each STAGING/RUN/PATH to FOLDER/PATH, or to a name like it if that is taken, and returns
// them sorted by their new paths. The profile of a run that compiled nothing is left behind. Then
// removes `staging`, unless there was an error.
absl::StatusOr<std::vector<MovedProfile>> MoveStagedProfiles(const std::filesystem::path& staging,
                                                             const std::filesystem::path& folder,
                                                             bool may_hold_probes);

}  // namespace perfkit::cargo
