#include "valgrind/workspace.h"

#include <fcntl.h>

#include <set>
#include <utility>

#include "base/containers.h"
#include "base/io/driver_files.h"
#include "base/io/file_lock.h"
#include "base/io/files.h"
#include "base/status.h"
#include "perfkit/base/atomic_file.h"

namespace perfkit::valgrind {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kRepeatName = "repeat";

// The record goes last, so that after a crash it still lists what is left to remove.
absl::Status RemoveEarlierRun(const fs::path& folder) {
  const auto earlier = callgrind::ReadRunFolder(folder, {});
  if (!IsFaultOfInput(earlier.status())) RETURN_IF_ERROR(earlier.status());
  if (earlier.ok()) {
    std::vector<std::string> names = earlier->profiles;
    Append(names, earlier->other_files);
    for (const std::string& name : names) {
      if (name != callgrind::kUnfinishedName) RETURN_IF_ERROR(RemoveAll(folder / name));
    }
  }
  return RemoveAll(folder / callgrind::kRecordName);
}

// The folder itself stays, so that not even a crash can make an earlier run look fresh.
absl::Status Empty(const fs::path& folder) {
  ASSIGN_OR_RETURN(const std::vector<std::string> names, NamesIn(folder));
  for (const std::string& name : names) RETURN_IF_ERROR(RemoveAll(folder / name));
  return absl::OkStatus();
}

}  // namespace

Workspace::Workspace(const fs::path& folder, Descriptor lock)
    : folder_(folder),
      first_output_(folder / callgrind::kUnfinishedName),
      output_(first_output_),
      lock_(std::move(lock)) {}

absl::StatusOr<Workspace> Workspace::Open(const fs::path& folder) {
  RETURN_IF_ERROR(CreateFolders(folder));
  ASSIGN_OR_RETURN(Descriptor lock, Descriptor::Open(folder, O_RDONLY | O_DIRECTORY));
  if (!TryLock(lock)) {
    return InFile(folder.native(), FailedPrecondition("another run is writing to this folder"));
  }
  ASSIGN_OR_RETURN(const fs::path absolute, AbsolutePath(folder));
  Workspace workspace(absolute, std::move(lock));
  // Emptying a link would remove what it leads to.
  if (!IsFolderItself(workspace.output_)) RETURN_IF_ERROR(RemoveAll(workspace.output_));
  RETURN_IF_ERROR(CreateFolders(workspace.output_));
  RETURN_IF_ERROR(Empty(workspace.output_));
  return workspace;
}

absl::Status Workspace::StartRepeat() {
  output_ = first_output_ / kRepeatName;
  RETURN_IF_ERROR(RemoveAll(output_));
  return CreateFolders(output_);
}

absl::Status Workspace::Commit(callgrind::RunFolder run) {
  if (output_ != first_output_) RETURN_IF_ERROR(RemoveAll(output_));
  ASSIGN_OR_RETURN(std::vector<std::string> names, NamesIn(first_output_));
  std::erase_if(names, [&](const std::string& name) { return IsEmptyFile(first_output_ / name); });
  const std::set<std::string> profiles(run.profiles.begin(), run.profiles.end());
  for (const std::string& name : names) {
    if (!profiles.contains(name)) run.other_files.push_back(name);
  }
  // What needs room on the disk comes before the earlier run goes.
  RETURN_IF_ERROR(callgrind::WriteRunFolderRecord(first_output_, run));
  // Valgrind lets only the owner read a profile, and CI often collects a baseline as another user.
  // Some file systems have no permissions to set, which does no harm.
  for (const std::string& name : run.profiles) {
    CopyPermissions(first_output_ / callgrind::kRecordName, first_output_ / name).IgnoreError();
  }
  names.emplace_back(callgrind::kRecordName);
  RETURN_IF_ERROR(RemoveEarlierRun(folder_));
  for (const std::string& name : names) {
    const fs::path file = first_output_ / name;
    RETURN_IF_ERROR(Rename(file, folder_ / name, Cat("cannot move ", file, " here")));
  }
  return RemoveAll(first_output_);
}

// The subfolder alone marks the failure, but archives and CI caches drop one that is empty.
void Workspace::Fail(const absl::Status& error) {
  WriteFile(first_output_ / callgrind::kErrorName, MessageIn(AsFlag, error) + "\n").IgnoreError();
}

void Workspace::Abandon(const absl::Status& error) {
  if (Exists(folder_ / callgrind::kRecordName)) {
    Empty(first_output_).IgnoreError();
    Fail(error);
  } else {
    RemoveAll(first_output_).IgnoreError();
  }
}

}  // namespace perfkit::valgrind
