// Steps through the entries of a tar archive.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "absl/status/statusor.h"
#include "perfkit/base/source.h"

namespace perfkit::pgo {

struct TarEntry {
  enum class Kind : uint8_t { kFile, kFolder, kSymbolicLink, kHardLink, kOther };

  Kind kind = Kind::kOther;
  std::string name;
  std::string link_target;
  uint64_t mode = 0;
  uint64_t modified = 0;  // Seconds since 1970.
  uint64_t offset = 0;    // Of its bytes, which lie within the archive.
  uint64_t size = 0;
};

class TarReader {
 public:
  // `archive` is not compressed, and must outlive the reader.
  explicit TarReader(const Source& archive) : archive_(&archive) {}

  // Nothing at the end.
  absl::StatusOr<std::optional<TarEntry>> Next();

 private:
  absl::StatusOr<std::string> Bytes(uint64_t offset, uint64_t size) const;

  const Source* archive_;
  uint64_t offset_ = 0;
};

}  // namespace perfkit::pgo
