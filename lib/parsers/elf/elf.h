// The little that the pipeline needs to know of a program or a shared library.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "perfkit/base/source.h"

namespace perfkit::elf {

class File {
 public:
  // Nothing unless it is a linked file for a 64-bit little-endian machine, with its sections.
  static absl::StatusOr<std::optional<File>> Open(SharedSource source);

  bool Has(std::string_view section) const;
  // Empty if there is no such section.
  absl::StatusOr<std::string> Read(std::string_view section) const;
  // Those that its symbols define. 0 if it is stripped.
  absl::StatusOr<uint64_t> CountFunctions() const;

 private:
  struct Section {
    std::string name;
    uint64_t offset = 0;
    uint64_t size = 0;
  };

  absl::StatusOr<std::string> Read(uint64_t offset, uint64_t size) const;

  SharedSource source_;
  std::vector<Section> sections_;
};

}  // namespace perfkit::elf
