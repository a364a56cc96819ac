#include "record/cargo/staging.h"

#include <fcntl.h>

#include <algorithm>

#include "base/io/descriptor.h"
#include "base/io/driver_files.h"
#include "base/io/files.h"
#include "base/status.h"

namespace perfkit::cargo {
namespace {

namespace fs = std::filesystem;

// Creates the first of a.x, a.2.x, a.3.x and so on that is not there. Unlike a hard link or a
// rename that does not replace, this settles a race on every file system.
absl::StatusOr<fs::path> ClaimName(const fs::path& wanted) {
  fs::path name = wanted;
  for (size_t next = 2;; ++next) {
    const absl::Status made = Descriptor::Open(name, O_WRONLY | O_CREAT | O_EXCL).status();
    if (made.ok()) return name;
    if (!absl::IsAlreadyExists(made)) return made;
    name.replace_filename(Cat(wanted.stem(), ".", next, wanted.extension()));
  }
}

absl::StatusOr<fs::path> MoveWithoutReplacing(const fs::path& file, const fs::path& wanted) {
  RETURN_IF_ERROR(CreateFolders(wanted.parent_path()));
  ASSIGN_OR_RETURN(fs::path name, ClaimName(wanted));
  const absl::Status moved = Rename(file, name, "cannot create");
  if (moved.ok()) return name;
  RemoveAll(name).IgnoreError();
  return moved;
}

absl::StatusOr<std::vector<fs::path>> MoveAll(const fs::path& staging, const fs::path& folder) {
  ASSIGN_OR_RETURN(std::vector<fs::path> files, ListFiles(staging, Depth::kRecursive));
  for (fs::path& file : files) {
    const fs::path relative = file.lexically_relative(staging);
    const fs::path run = staging / *relative.begin();
    ASSIGN_OR_RETURN(file, MoveWithoutReplacing(file, folder / file.lexically_relative(run)));
  }
  std::ranges::sort(files, {}, &fs::path::native);
  return files;
}

}  // namespace

absl::StatusOr<std::vector<fs::path>> MoveStagedProfiles(const fs::path& staging,
                                                         const fs::path& folder) {
  absl::StatusOr<std::vector<fs::path>> moved = MoveAll(staging, folder);
  if (!moved.ok()) {
    return Reworded(moved.status(),
                    Prose(moved.status(), "; the rest of this recording is in ", staging));
  }
  RETURN_IF_ERROR(RemoveAll(staging));
  return moved;
}

}  // namespace perfkit::cargo
