#include "pgo/archive/archive.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <map>

#include "base/io/buffer.h"
#include "base/io/descriptor.h"
#include "base/io/files.h"
#include "base/status.h"
#include "perfkit/base/compression.h"
#include "pgo/archive/tar_entries.h"

namespace perfkit::pgo {
namespace {

namespace fs = std::filesystem;

bool StaysInside(const fs::path& name) {
  return name.is_relative() && std::ranges::find(name, "..") == name.end();
}

// Symbolic links are made last. Until then the folder has none, so a name without ".." stays in it.
// libarchive's own writer would not check where links lead, and changes the process's umask.
class Unpacker {
 public:
  Unpacker(const Source& archive, fs::path folder, const Monitor& monitor)
      : archive_(&archive), folder_(std::move(folder)), monitor_(&monitor) {}

  absl::Status Add(const TarEntry& entry) {
    if (!StaysInside(entry.name)) return Escapes(entry.name);
    const fs::path path = (folder_ / entry.name).lexically_normal();
    if (entry.kind == TarEntry::Kind::kFolder) return CreateFolders(path);
    RETURN_IF_ERROR(CreateFolders(path.parent_path()));
    // A later entry replaces an earlier one.
    unlink(path.c_str());
    links_.erase(path);
    switch (entry.kind) {
      case TarEntry::Kind::kFile: return AddFile(entry, path);
      case TarEntry::Kind::kSymbolicLink: links_[path] = entry; return absl::OkStatus();
      case TarEntry::Kind::kHardLink:
        if (!StaysInside(entry.link_target)) return Escapes(entry.name);
        return Checked(link((folder_ / entry.link_target).c_str(), path.c_str()), entry);
      default: return DataLoss("'", entry.name, "' is not a plain file, a folder or a link");
    }
  }

  // Every link's parent is a real folder by now, so a link that another would lie in cannot be
  // made.
  absl::Status MakeLinks() const {
    for (const auto& [path, entry] : links_) {
      RETURN_IF_ERROR(Checked(symlink(entry.link_target.c_str(), path.c_str()), entry));
    }
    for (const auto& [path, entry] : links_) {
      if (!LeadsInside(path)) return Escapes(entry.name);
    }
    return absl::OkStatus();
  }

 private:
  static absl::Status Escapes(std::string_view name) {
    return DataLoss("'", name, "' leads outside the archive's folder");
  }

  static absl::Status Checked(int result, const TarEntry& entry) {
    return result == 0 ? absl::OkStatus() : SystemError(errno, "cannot create '", entry.name, "'");
  }

  // Follows a link as the kernel would, but also where its target does not exist.
  bool LeadsInside(const fs::path& link) const {
    constexpr int kMostHops = 40;
    fs::path at = link.parent_path();
    std::vector<fs::path> ahead = {link.filename()};
    for (int hops = 0; !ahead.empty();) {
      const fs::path part = std::move(ahead.back());
      ahead.pop_back();
      if (part == ".." && at == folder_) return false;
      if (part.empty() || part == ".") continue;
      const auto next = links_.find(at / part);
      if (next == links_.end()) {
        at = part == ".." ? at.parent_path() : at / part;
        continue;
      }
      const fs::path target = next->second.link_target;
      if (target.is_absolute() || ++hops > kMostHops) return false;
      const std::vector<fs::path> parts(target.begin(), target.end());
      ahead.insert(ahead.end(), parts.rbegin(), parts.rend());
    }
    return true;
  }

  absl::Status AddFile(const TarEntry& entry, const fs::path& path) {
    ASSIGN_OR_RETURN(const Descriptor file, Descriptor::Open(path, O_WRONLY | O_CREAT | O_EXCL));
    for (uint64_t done = 0; done < entry.size;) {
      ASSIGN_OR_RETURN(const std::string_view piece,
                       archive_->Read(entry.offset + done, buffer_.UpTo(entry.size - done)));
      RETURN_IF_ERROR(WriteFully(file.get(), piece, path.native()));
      RETURN_IF_ERROR(monitor_->Check());
      done += piece.size();
    }
    // Build systems go by these times.
    const timespec time{.tv_sec = entry.modified};
    futimens(file.get(), std::array{time, time}.data());
    return Checked(fchmod(file.get(), (entry.mode & 0755) | 0600), entry);
  }

  const Source* archive_;
  fs::path folder_;
  const Monitor* monitor_;
  Buffer buffer_{size_t{256} << 10};
  std::map<fs::path, TarEntry> links_;
};

}  // namespace

absl::Status UnpackArchive(SharedSource archive, const fs::path& folder,
                           const ReadOptions& options) {
  ReadOptions strict = options;
  strict.recover = false;
  ASSIGN_OR_RETURN(const Decompressed tar, Decompress(std::move(archive), strict));
  ASSIGN_OR_RETURN(fs::path real_folder, AbsolutePath(folder));
  Unpacker unpacker(*tar.source, std::move(real_folder), options.monitor);
  const auto add = [&](const TarEntry& entry) {
    RETURN_IF_ERROR(InFile(tar.source->name(), unpacker.Add(entry)));
    return options.monitor.Report("unpacking", entry.offset, tar.source->size());
  };
  RETURN_IF_ERROR(ForEachTarEntry(*tar.source, add));
  return InFile(tar.source->name(), unpacker.MakeLinks());
}

}  // namespace perfkit::pgo
