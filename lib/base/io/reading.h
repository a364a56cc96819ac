// Ways to read a Source beyond Source::Read.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "absl/status/statusor.h"
#include "base/io/descriptor.h"
#include "perfkit/base/source.h"

namespace perfkit {

// A source over the first `size` bytes of an open regular file.
SharedSource FileSource(Descriptor file, uint64_t size, std::string name);

// For implementations of Source::Read: an error unless the range lies inside `source`.
absl::Status CheckRange(const Source& source, uint64_t offset, size_t count);

// Source::Read that always leaves the bytes in `target`.
absl::Status ReadInto(const Source& source, uint64_t offset, std::span<char> target);

// A whole JSON or TOML file: within the limit `document_bytes`, as UTF-8 without a byte order mark.
// UTF-16 with a mark, as Windows PowerShell saves redirected output, is converted.
absl::StatusOr<std::string> ReadText(const Source& source, const Limits& limits);

// Reads the small headers of a chain of records, without a system call for each when they are
// close together.
class HeaderReader {
 public:
  explicit HeaderReader(const Source& source) : source_(&source) {}

  // Up to `count` bytes, at most 512, fewer only at the end. Valid until the next call.
  absl::StatusOr<std::string_view> Peek(uint64_t offset, size_t count);

 private:
  const Source* source_;
  std::array<char, 512> scratch_{};
  uint64_t window_offset_ = 0;
  std::string_view window_;
};

// For text that is read as it is stored: an error if `start`, its first bytes, mark it as UTF-16.
absl::Status RefuseUtf16(const Source& source, std::string_view start);

}  // namespace perfkit
