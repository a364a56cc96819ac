#include "valgrind/workspace.h"

#include <fcntl.h>
#include <sys/file.h>

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <set>
#include <utility>

#include "base/containers.h"
#include "base/files.h"
#include "base/status.h"

namespace perfkit::valgrind {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kRepeatName = "repeat";

absl::Status Rename(const fs::path& from, const fs::path& to) {
  if (std::rename(from.c_str(), to.c_str()) == 0) return absl::OkStatus();
  return InFile(to.native(), SystemError(errno, "cannot move ", from, " here"));
}

// The record goes last, so that after a crash it still lists what is left to remove.
absl::Status RemoveEarlierRun(const fs::path& folder) {
  if (const auto earlier = callgrind::ReadRunFolder(folder, {}); earlier.ok()) {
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

bool IsEmptyFile(const fs::path& path) {
  std::error_code error;
  return fs::file_size(path, error) == 0;
}

}  // namespace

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
  if (flock(lock.get(), LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
    return InFile(folder.native(), FailedPrecondition("another run is writing to this folder"));
  }
  ASSIGN_OR_RETURN(const fs::path absolute, AbsolutePath(folder));
  Workspace workspace(absolute, std::move(lock));
  RETURN_IF_ERROR(RemoveAll(workspace.output_));
  RETURN_IF_ERROR(CreateFolders(workspace.output_));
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

void Workspace::Abandon() { RemoveAll(first_output_).IgnoreError(); }

absl::Status DumpKeeper::Sweep() {
  constexpr std::chrono::milliseconds kQuickestStart{200};
  const auto previous = std::exchange(last_sweep_, std::chrono::steady_clock::now());
  ASSIGN_OR_RETURN(const std::vector<std::string> names, NamesIn(output_));
  for (const std::string& name : names) {
    const size_t end = name.find(".out.");
    if (end == std::string::npos || !ParseNumber<uint64_t>(name.substr(0, end))) continue;
    const std::string kept =
        Cat(name.substr(0, end), ".", absl::Dec(++kept_, absl::kZeroPad4), ".out");
    RETURN_IF_ERROR(Rename(output_ / name, output_ / kept));
    was_late_ |= std::chrono::steady_clock::now() - previous > kQuickestStart;
  }
  return absl::OkStatus();
}

}  // namespace perfkit::valgrind
