// Files and folders, with errors as statuses that name the path.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"

namespace perfkit {

// How the name of every temporary file or folder starts. A crash can leave one, so listings skip
// it.
inline constexpr std::string_view kTemporaryPrefix = ".perfkit-tmp-";

enum class Depth : uint8_t { kTopLevel, kRecursive };

// The regular files in `folder`, sorted. Symbolic links are followed, and a file that several lead
// to is listed once. A link that leads nowhere is listed too, so that opening it tells what is
// missing.
absl::StatusOr<std::vector<std::filesystem::path>> ListFiles(const std::filesystem::path& folder,
                                                             Depth depth);

// "." for a bare name.
std::filesystem::path FolderOf(const std::filesystem::path& path);

bool IsFolder(const std::filesystem::path& path);
bool IsRegularFile(const std::filesystem::path& path);
bool Exists(const std::filesystem::path& path);

// When a file or folder was last written, in nanoseconds since the Unix epoch.
std::optional<uint64_t> ModificationTime(const std::filesystem::path& path);

absl::StatusOr<std::string> ReadFile(const std::filesystem::path& path);
absl::StatusOr<std::filesystem::path> AbsolutePath(const std::filesystem::path& path);

// Creates `folder` and its parents. It may exist already.
absl::Status CreateFolders(const std::filesystem::path& folder);

// Removes a file, or a folder and all in it. It may be gone already.
absl::Status RemoveAll(const std::filesystem::path& path);

// fsync for a file or a folder.
absl::Status SyncToDisk(const std::filesystem::path& path);

// A new private folder that is removed, with all in it, when this object goes.
class TemporaryFolder {
 public:
  static absl::StatusOr<TemporaryFolder> CreateIn(const std::filesystem::path& parent);

  TemporaryFolder(TemporaryFolder&& other) noexcept;
  TemporaryFolder& operator=(TemporaryFolder&&) = delete;
  ~TemporaryFolder();

  const std::filesystem::path& path() const { return path_; }

 private:
  explicit TemporaryFolder(std::filesystem::path path) : path_(std::move(path)) {}

  std::filesystem::path path_;
};

}  // namespace perfkit
