#include "record/recording_files.h"

#include <fcntl.h>

#include "base/io/descriptor.h"
#include "base/io/driver_files.h"
#include "base/io/files.h"
#include "base/status.h"
#include "parsers/recording_folder.h"
#include "parsers/saved/build_file.h"
#include "parsers/saved/scan_file.h"
#include "perfkit/base/atomic_file.h"

namespace perfkit {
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

}  // namespace

absl::StatusOr<fs::path> MoveWithoutReplacing(const fs::path& file, const fs::path& wanted) {
  RETURN_IF_ERROR(CreateFolders(wanted.parent_path()));
  ASSIGN_OR_RETURN(fs::path name, ClaimName(wanted));
  const absl::Status moved = Rename(file, name, "cannot create");
  if (moved.ok()) return name;
  RemoveAll(name).IgnoreError();
  return moved;
}

absl::StatusOr<fs::path> SaveBuild(const RecordedBuild& build) {
  if (!build.files.empty()) {
    ASSIGN_OR_RETURN(const auto scans, AtomicFile::Create(saved::ScanFileOf(build)));
    RETURN_IF_ERROR(saved::WriteScans(build.files, *scans));
    RETURN_IF_ERROR(scans->Commit());
  }
  const fs::path path = fs::path(build.folder) / Cat(kBuildFilePrefix, build.run_id, ".json");
  ASSIGN_OR_RETURN(const auto file, AtomicFile::Create(path));
  RETURN_IF_ERROR(saved::WriteBuild(build, *file));
  RETURN_IF_ERROR(file->Commit());
  return path;
}

}  // namespace perfkit
