// Output files that appear whole or not at all.
#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <string_view>

#include "absl/status/statusor.h"
#include "perfkit/base/sink.h"

namespace perfkit {

enum class Durability : uint8_t {
  kProcessCrash,  // Whole or absent if the process dies.
  kPowerLoss,     // Also synced to disk, name included, before Commit returns.
};

// A file that takes its name, replacing any older one, only on Commit. Dropping it before then
// leaves nothing behind. Several processes may write one path at once: the last to commit wins.
class AtomicFile : public Sink {
 public:
  // The folder must exist. A symbolic link is followed, and a replaced file keeps its permissions.
  // A path that names a device or a pipe is written directly. So is an open descriptor, such as
  // /dev/stdout or /dev/fd/3: from where it stands, and never with kPowerLoss.
  static absl::StatusOr<std::unique_ptr<AtomicFile>> Create(
      const std::filesystem::path& path, Durability durability = Durability::kProcessCrash);

  // Call once, after the last Write. Fails if any Write did.
  virtual absl::Status Commit() = 0;
};

// Creates, fills and commits an AtomicFile.
absl::Status WriteFile(const std::filesystem::path& path, std::string_view bytes,
                       Durability durability = Durability::kProcessCrash);

}  // namespace perfkit
