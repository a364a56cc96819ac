// Notices whether any process opens one of some files.
#pragma once

#include <filesystem>
#include <utility>
#include <vector>

#include "absl/status/statusor.h"
#include "base/io/descriptor.h"

namespace perfkit {

class OpenWatch {
 public:
  static absl::StatusOr<OpenWatch> Start(const std::vector<std::filesystem::path>& files);

  // Since Start, by whatever name.
  bool was_opened() const;

 private:
  explicit OpenWatch(Descriptor events) : events_(std::move(events)) {}

  Descriptor events_;
};

}  // namespace perfkit
