// What a work folder remembers from one call to the next.
#pragma once

#include <filesystem>
#include <map>
#include <string>

#include "absl/status/statusor.h"
#include "base/io/descriptor.h"

namespace perfkit::pgo {

// Keys and values, written out on every change. A default one lives in memory only.
class Journal {
 public:
  // Creates the folder if need be, and keeps other calls out of it while the journal lives.
  static absl::StatusOr<Journal> Open(const std::filesystem::path& folder);

  // Empty for a key that is not there.
  std::string Get(const std::string& key) const;
  absl::Status Set(const std::string& key, std::string value);
  // Removes `key`, and all keys that start with it and a slash. An empty one removes everything.
  absl::Status Forget(const std::string& key);

 private:
  absl::Status Save() const;

  std::filesystem::path file_;
  Descriptor lock_;
  std::map<std::string, std::string> entries_;
};

}  // namespace perfkit::pgo
