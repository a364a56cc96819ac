// A folder in which a C or C++ build ran. Beside its traces it holds those of configuring, and of
// files that are no longer built or were last built without tracing.
#pragma once

#include <filesystem>
#include <vector>

#include "absl/status/status.h"
#include "parsers/finding.h"

namespace perfkit {

struct BuildFolders {
  std::filesystem::path top;
  // These two are all that lie under `top`.
  std::vector<std::filesystem::path> traces;
  std::vector<std::filesystem::path> ninja_folders;
  std::filesystem::path ninja_log;  // The one to take for `top`, if not its own.
};

// Adds the traces that count, and the latest build of each ninja that runs in no other's folder.
absl::Status AddBuildFolders(const BuildFolders& folders, const ReadOptions& options, Found& found);

}  // namespace perfkit
