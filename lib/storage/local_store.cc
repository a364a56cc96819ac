#include "storage/local_store.h"

#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <optional>
#include <set>
#include <utility>

#include "base/io/files.h"
#include "base/status.h"
#include "perfkit/base/atomic_file.h"
#include "storage/key.h"

namespace perfkit::storage {
namespace {

namespace fs = std::filesystem;

bool IsLink(const fs::path& path) {
  std::error_code absent;
  return fs::is_symlink(path, absent);
}

// What lies behind such a link, as on a disk that is not mounted, is unknown rather than absent.
absl::Status RefuseBrokenLink(fs::path path) {
  for (; path.has_relative_path() && !Exists(path); path = path.parent_path()) {
    if (IsLink(path)) return InFile(path.native(), FailedPrecondition("this link leads nowhere"));
  }
  return absl::OkStatus();
}

// Nothing when `path` is not a file. A folder that may not be read is an error, not an absence.
absl::StatusOr<std::optional<uint64_t>> SizeOfFile(const fs::path& path) {
  struct stat facts{};
  if (stat(path.c_str(), &facts) != 0) {
    if (errno != ENOENT && errno != ENOTDIR) {
      return InFile(path.native(), SystemError(errno, "cannot read"));
    }
    RETURN_IF_ERROR(RefuseBrokenLink(path));
    return std::nullopt;
  }
  if (!S_ISREG(facts.st_mode)) return std::nullopt;
  return static_cast<uint64_t>(facts.st_size);
}

// Each file under `folder` once, sorted, but every name in the folder itself. Otherwise the highest
// collection could be missed for being a link to a lower one.
absl::StatusOr<std::set<std::string>> FilesIn(const fs::path& folder) {
  ASSIGN_OR_RETURN(const std::vector<fs::path> listed, ListFiles(folder, Depth::kRecursive));
  std::set<std::string> files(listed.begin(), listed.end());
  std::error_code error;
  for (fs::directory_iterator entry(folder, error), end; !error && entry != end;
       entry.increment(error)) {
    if (IsLink(entry->path())) files.insert(entry->path());
  }
  if (error) return InFile(folder.native(), SystemError(error.value(), "cannot list"));
  return files;
}

absl::Status WriteDurably(const fs::path& path, const Source& bytes, const Monitor& monitor) {
  ASSIGN_OR_RETURN(const auto file, AtomicFile::Create(path, Durability::kPowerLoss));
  RETURN_IF_ERROR(Copy(bytes, *file, monitor));
  return file->Commit();
}

// Writing through the link would change what it leads to, which may be another key's object.
absl::Status ReplaceLink(const fs::path& link, const Source& bytes, const Monitor& monitor) {
  ASSIGN_OR_RETURN(const TemporaryFolder scratch, TemporaryFolder::CreateIn(link.parent_path()));
  const fs::path file = scratch.path() / link.filename();
  RETURN_IF_ERROR(WriteDurably(file, bytes, monitor));
  if (rename(file.c_str(), link.c_str()) == 0) return SyncToDisk(link.parent_path());
  return InFile(link.native(), SystemError(errno, "cannot replace"));
}

// A synced file is still lost with the power if the name of a new folder above it is not synced.
absl::Status CreateFoldersDurably(const fs::path& folder) {
  if (IsFolder(folder)) return absl::OkStatus();
  RETURN_IF_ERROR(CreateFoldersDurably(folder.parent_path()));
  RETURN_IF_ERROR(CreateFolders(folder));
  return SyncToDisk(folder.parent_path());
}

class LocalStore final : public BlobStore {
 public:
  explicit LocalStore(fs::path root) : root_(std::move(root)) {}

  std::string Locate(std::string_view key) const override {
    return key.empty() ? root_ : root_ / key;
  }

  bool is_local() const override { return true; }

  absl::Status Put(std::string_view key, const Source& bytes, const PutOptions& options) override {
    ASSIGN_OR_RETURN(const fs::path path, PathOf(key, options.monitor));
    RETURN_IF_ERROR(CreateFoldersDurably(path.parent_path()));
    return IsLink(path) ? ReplaceLink(path, bytes, options.monitor)
                        : WriteDurably(path, bytes, options.monitor);
  }

  absl::StatusOr<SharedSource> Get(std::string_view key, const ReadOptions& options) override {
    ASSIGN_OR_RETURN(const fs::path path, PathOf(key, options.monitor));
    return OpenLocalObject(path, options);
  }

  absl::StatusOr<bool> Exists(std::string_view key, const Monitor& monitor) override {
    ASSIGN_OR_RETURN(const fs::path path, PathOf(key, monitor));
    if (IsLink(path)) return !IsFolder(path);  // Even a broken one, so that it can be removed.
    ASSIGN_OR_RETURN(const std::optional<uint64_t> size, SizeOfFile(path));
    return size.has_value();
  }

  absl::StatusOr<std::vector<BlobInfo>> List(std::string_view prefix,
                                             const Monitor& monitor) override {
    RETURN_IF_ERROR(CheckPrefix(prefix));
    RETURN_IF_ERROR(monitor.Check());
    std::vector<BlobInfo> blobs;
    const fs::path folder = root_ / FolderOfKey(prefix);
    RETURN_IF_ERROR(SizeOfFile(folder).status());  // A folder out of reach is not an empty one.
    if (!IsFolder(folder)) return blobs;
    ASSIGN_OR_RETURN(const std::set<std::string> files, FilesIn(folder));
    for (const fs::path file : files) {
      RETURN_IF_ERROR(monitor.Check());
      std::string key = file.lexically_relative(root_);
      if (!key.starts_with(prefix) || !CheckKey(key).ok()) continue;
      ASSIGN_OR_RETURN(const std::optional<uint64_t> size, SizeOfFile(file));
      if (size) blobs.push_back({std::move(key), *size});
    }
    return blobs;
  }

  // Empty folders stay: another process may be writing a file, as yet without a name, into one.
  absl::Status Remove(std::string_view key, const Monitor& monitor) override {
    ASSIGN_OR_RETURN(const fs::path path, PathOf(key, monitor));
    if (unlink(path.c_str()) == 0) return SyncToDisk(path.parent_path());
    if (errno == ENOENT || errno == ENOTDIR || errno == EISDIR) return absl::OkStatus();
    return InFile(path.native(), SystemError(errno, "cannot remove"));
  }

 private:
  absl::StatusOr<fs::path> PathOf(std::string_view key, const Monitor& monitor) const {
    RETURN_IF_ERROR(CheckKey(key));
    RETURN_IF_ERROR(monitor.Check());
    return root_ / key;
  }

  fs::path root_;  // Absolute, since the host may change its working directory.
};

}  // namespace

absl::StatusOr<std::shared_ptr<BlobStore>> OpenLocalStore(const fs::path& root) {
  ASSIGN_OR_RETURN(fs::path absolute, AbsolutePath(root));
  if (Exists(absolute) && !IsFolder(absolute)) {
    return InFile(root.native(), FailedPrecondition("a store is a folder, but this is a file"));
  }
  return std::make_shared<LocalStore>(std::move(absolute));
}

absl::StatusOr<SharedSource> OpenLocalObject(const fs::path& path, const ReadOptions& options) {
  ASSIGN_OR_RETURN(const std::optional<uint64_t> size, SizeOfFile(path));
  if (!size) return nullptr;
  absl::StatusOr<SharedSource> source = OpenFile(path, options);
  if (absl::IsNotFound(source.status())) return nullptr;  // Removed just now.
  return source;
}

}  // namespace perfkit::storage
