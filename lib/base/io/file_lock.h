// Locks between the processes of one machine. They end with their holder, even on SIGKILL.
#pragma once

#include <filesystem>
#include <optional>
#include <utility>

#include "absl/status/statusor.h"
#include "base/io/descriptor.h"

namespace perfkit {

// Locks an open file or folder until it is closed. False if another holds it.
bool TryLock(const Descriptor& file);

// A lock on one name in a folder. No file need have that name and none is made, so the lock holds
// while the file is replaced, and leaves nothing behind.
class NameLock {
 public:
  // Nothing if another holds it, in this process or any other.
  static absl::StatusOr<std::optional<NameLock>> Try(const std::filesystem::path& path);

 private:
  explicit NameLock(Descriptor folder) : folder_(std::move(folder)) {}

  Descriptor folder_;
};

}  // namespace perfkit
