// Whether a file has changed, and whether a process may be about to change it.
#pragma once

#include <sys/stat.h>

#include <cstdint>
#include <filesystem>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>

#include "absl/status/statusor.h"

namespace perfkit {

// Changes when a file is written or replaced, but not when it is moved.
struct FileStamp {
  uint64_t inode = 0;
  uint64_t size = 0;
  int64_t seconds = 0;
  int64_t nanoseconds = 0;

  static FileStamp From(const struct stat& facts);
  // Of what `path` leads to. Nothing unless that is a regular file.
  static std::optional<FileStamp> Of(const std::string& path);

  bool operator==(const FileStamp&) const = default;
};

enum class Writer : uint8_t {
  kNone,
  kLocking,  // Holds a lock on the file, as for one short update.
  kOpen,     // Has the file open for writing, or mapped.
};

struct FileUse {
  FileStamp stamp;
  Writer writer = Writer::kNone;
  // Whether the next write might leave the stamp as it is, or begin unseen.
  bool may_change_unseen = false;
};

// Reads what it needs about the machine's processes once, so make a new one for each round.
class UseProbe {
 public:
  // Sees every writer on this machine, in any container, if the file is on a local disk and is the
  // caller's own or the caller is root. Otherwise it sees locks, and the caller's own mappings.
  absl::StatusOr<FileUse> Look(const std::string& path);

  // Whether a process has this id, in the caller's PID namespace or one inside it. With a
  // `variable`, only one that has it in its environment counts.
  absl::StatusOr<bool> IsRunning(int process_id, std::string_view variable = "");

 private:
  absl::StatusOr<bool> IsMapped(const std::string& path, uint64_t inode);

  std::optional<std::set<std::string>> mapped_;  // "INODE NAME"
  std::optional<std::multimap<int, std::filesystem::path>> processes_;
};

}  // namespace perfkit
