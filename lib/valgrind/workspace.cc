#include "valgrind/workspace.h"

#include <fcntl.h>

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <set>
#include <utility>

#include "base/containers.h"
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

// Valgrind lets only the owner read a profile, and CI often collects a baseline as another user.
// Some file systems have no permissions to set, which does no harm.
void CopyPermissions(const fs::path& from, const fs::path& to) {
  std::error_code error;
  const fs::perms permissions = fs::status(from, error).permissions();
  if (!error) fs::permissions(to, permissions, error);
}

// The folder itself stays, so that not even a crash can make an earlier run look fresh.
absl::Status Empty(const fs::path& folder) {
  ASSIGN_OR_RETURN(const std::vector<std::string> names, NamesIn(folder));
  for (const std::string& name : names) RETURN_IF_ERROR(RemoveAll(folder / name));
  return absl::OkStatus();
}

}  // namespace

absl::Status Rename(const fs::path& from, const fs::path& to) {
  if (std::rename(from.c_str(), to.c_str()) == 0) return absl::OkStatus();
  return InFile(to.native(), SystemError(errno, "cannot move ", from, " here"));
}

bool IsEmptyFile(const fs::path& path) {
  std::error_code error;
  return fs::file_size(path, error) == 0;
}

absl::StatusOr<std::vector<std::string>> NamesIn(const fs::path& folder) {
  std::vector<std::string> names;
  std::error_code error;
  for (fs::directory_iterator entry(folder, error), end; !error && entry != end;
       entry.increment(error)) {
    names.push_back(entry->path().filename());
  }
  if (error) return InFile(folder.native(), SystemError(error.value(), "cannot list"));
  std::ranges::sort(names, {}, [](std::string_view name) { return std::pair(name.size(), name); });
  return names;
}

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
  if (std::error_code error; !fs::is_directory(fs::symlink_status(workspace.output_, error))) {
    RETURN_IF_ERROR(RemoveAll(workspace.output_));
  }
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
  for (const std::string& name : run.profiles) {
    CopyPermissions(first_output_ / callgrind::kRecordName, first_output_ / name);
  }
  names.emplace_back(callgrind::kRecordName);
  RETURN_IF_ERROR(RemoveEarlierRun(folder_));
  for (const std::string& name : names) {
    RETURN_IF_ERROR(Rename(first_output_ / name, folder_ / name));
  }
  return RemoveAll(first_output_);
}

// The subfolder alone marks the failure, but archives and CI caches drop one that is empty.
void Workspace::Fail(const absl::Status& error) {
  WriteFile(first_output_ / callgrind::kErrorName, Cat(error.message(), "\n")).IgnoreError();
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
