#include "base/io/files.h"

#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <chrono>
#include <cstdlib>
#include <iterator>
#include <set>
#include <utility>

#include "base/io/descriptor.h"
#include "base/status.h"
#include "perfkit/base/source.h"

namespace perfkit {
namespace {

namespace fs = std::filesystem;

absl::Status ToStatus(const std::error_code& error, const fs::path& path, const char* action) {
  return error ? InFile(path.native(), SystemError(error.value(), action)) : absl::OkStatus();
}

// Adds the files under `folder` to `files`, and its symbolic links, unfollowed, to `links`.
absl::Status Walk(const fs::path& folder, Depth depth, std::vector<fs::path>& files,
                  std::vector<fs::path>& links) {
  std::error_code error;
  for (fs::recursive_directory_iterator entry(folder, error), end; !error && entry != end;
       entry.increment(error)) {
    const bool is_temporary = entry->path().filename().native().starts_with(kTemporaryPrefix);
    if (depth == Depth::kTopLevel || is_temporary) entry.disable_recursion_pending();
    if (is_temporary) continue;
    if (std::error_code vanished; entry->is_symlink(vanished)) {
      links.push_back(entry->path());
    } else if (entry->is_regular_file(vanished)) {
      files.push_back(entry->path());
    }
  }
  return ToStatus(error, folder, "cannot list");
}

// Links come after the files that need none, so that a file is listed by its own name if possible.
absl::Status FollowLinks(const fs::path& folder, Depth depth, std::vector<fs::path> links,
                         std::vector<fs::path>& files) {
  ASSIGN_OR_RETURN(const fs::path top, AbsolutePath(folder));
  std::set<fs::path> seen = {top};
  for (const fs::path& file : files) seen.insert(top / file.lexically_relative(folder));
  const auto is_new = [&](const fs::path& path) {
    return seen.insert(AbsolutePath(path).value_or(path)).second;
  };
  while (!links.empty()) {
    std::ranges::sort(links);
    for (const fs::path& link : std::exchange(links, {})) {
      if (!is_new(link)) continue;
      std::error_code broken;
      const fs::file_status target = fs::status(link, broken);
      if (broken || fs::is_regular_file(target)) files.push_back(link);
      if (!fs::is_directory(target) || depth == Depth::kTopLevel) continue;
      std::vector<fs::path> beyond;
      RETURN_IF_ERROR(Walk(link, depth, beyond, links));
      std::ranges::copy_if(beyond, std::back_inserter(files), is_new);
    }
  }
  return absl::OkStatus();
}

}  // namespace

absl::StatusOr<std::vector<fs::path>> ListFiles(const fs::path& folder, Depth depth) {
  std::vector<fs::path> files;
  std::vector<fs::path> links;
  RETURN_IF_ERROR(Walk(folder, depth, files, links));
  if (!links.empty()) RETURN_IF_ERROR(FollowLinks(folder, depth, std::move(links), files));
  std::ranges::sort(files, {}, &fs::path::native);
  return files;
}

fs::path FolderOf(const fs::path& path) {
  return path.has_parent_path() ? path.parent_path() : ".";
}

bool IsFolder(const fs::path& path) {
  std::error_code ignored;
  return fs::is_directory(path, ignored);
}

bool Exists(const fs::path& path) {
  std::error_code ignored;
  return fs::exists(path, ignored);
}

bool IsRegularFile(const fs::path& path) {
  std::error_code ignored;
  return fs::is_regular_file(path, ignored);
}

std::optional<uint64_t> ModificationTime(const fs::path& path) {
  std::error_code error;
  const auto time = std::chrono::file_clock::to_sys(fs::last_write_time(path, error));
  if (error) return std::nullopt;
  return std::max<int64_t>(std::chrono::nanoseconds(time.time_since_epoch()).count(), 0);
}

absl::StatusOr<std::string> ReadFile(const fs::path& path) {
  ASSIGN_OR_RETURN(const SharedSource source, OpenFile(path));
  return ReadAll(*source);
}

absl::StatusOr<fs::path> AbsolutePath(const fs::path& path) {
  std::error_code error;
  fs::path absolute = fs::absolute(path, error);
  if (!error) absolute = fs::weakly_canonical(absolute, error);
  RETURN_IF_ERROR(ToStatus(error, path, "cannot resolve"));
  return absolute;
}

absl::Status CreateFolders(const fs::path& folder) {
  std::error_code error;
  fs::create_directories(folder, error);
  return ToStatus(error, folder, "cannot create the folder");
}

absl::Status RemoveAll(const fs::path& path) {
  std::error_code error;
  fs::remove_all(path, error);
  return ToStatus(error, path, "cannot remove");
}

absl::Status SyncToDisk(const fs::path& path) {
  ASSIGN_OR_RETURN(const Descriptor file, Descriptor::Open(path, O_RDONLY));
  // Some file systems cannot sync a folder, and say EINVAL.
  if (fsync(file.get()) == 0 || errno == EINVAL) return absl::OkStatus();
  return InFile(path.native(), SystemError(errno, "cannot sync"));
}

absl::StatusOr<TemporaryFolder> TemporaryFolder::CreateIn(const fs::path& parent) {
  std::string pattern = parent / Cat(kTemporaryPrefix, "XXXXXX");
  if (mkdtemp(pattern.data()) == nullptr) {
    return MachineFault(
        InFile(parent.native(), SystemError(errno, "cannot create a temporary folder")));
  }
  return TemporaryFolder(pattern);
}

TemporaryFolder::TemporaryFolder(TemporaryFolder&& other) noexcept
    : path_(std::exchange(other.path_, {})) {}

TemporaryFolder::~TemporaryFolder() {
  if (!path_.empty()) RemoveAll(path_).IgnoreError();
}

}  // namespace perfkit
