#include "record/cargo/staging.h"

#include <algorithm>

#include "base/io/files.h"
#include "base/status.h"
#include "perfkit/parsers/profile.h"
#include "record/recording_files.h"

namespace perfkit::cargo {
namespace {

namespace fs = std::filesystem;

// A caching wrapper such as sccache first runs the compiler with our flags just to ask it
// something.
bool IsOfProbe(const Metadata& run) {
  return run.cmd.find(" --print file-names ") != std::string::npos ||
         run.cmd.find(" --emit dep-info ") != std::string::npos;
}

absl::StatusOr<std::vector<MovedProfile>> MoveAll(const fs::path& staging, const fs::path& folder,
                                                  bool may_hold_probes) {
  ASSIGN_OR_RETURN(const std::vector<fs::path> files, ListFiles(staging, Depth::kRecursive));
  std::vector<MovedProfile> moved;
  for (const fs::path& file : files) {
    if (may_hold_probes) {
      const absl::StatusOr<Profile> profile = Profile::Open(file, {.recover = true});
      if (profile.ok() && IsOfProbe(profile->metadata().value_or(Metadata()))) continue;
    }
    const fs::path run = *file.lexically_relative(staging).begin();
    ASSIGN_OR_RETURN(fs::path path,
                     MoveWithoutReplacing(file, folder / file.lexically_relative(staging / run)));
    moved.push_back({run, std::move(path)});
  }
  std::ranges::sort(moved, {}, [](const MovedProfile& each) { return each.path.native(); });
  return moved;
}

}  // namespace

absl::StatusOr<std::vector<MovedProfile>> MoveStagedProfiles(const fs::path& staging,
                                                             const fs::path& folder,
                                                             bool may_hold_probes) {
  absl::StatusOr<std::vector<MovedProfile>> moved = MoveAll(staging, folder, may_hold_probes);
  if (!moved.ok()) {
    return Reworded(moved.status(),
                    Prose(moved.status(), "; the rest of this recording is in ", staging));
  }
  RETURN_IF_ERROR(RemoveAll(staging));
  return moved;
}

}  // namespace perfkit::cargo
