// What CheckKey asks of the parts of a key.
#pragma once

#include <string_view>

#include "absl/status/status.h"

namespace perfkit::storage {

// One name between slashes. `what` says in the message what it stands for.
absl::Status CheckName(std::string_view name, std::string_view what);

// The start of a key, which may be empty or end in a slash.
absl::Status CheckPrefix(std::string_view prefix);

// Up to and including the last slash.
inline std::string_view FolderOfKey(std::string_view key) {
  return key.substr(0, key.rfind('/') + 1);
}

}  // namespace perfkit::storage
