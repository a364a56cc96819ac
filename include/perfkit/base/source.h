// Bytes to read at any offset.
#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <span>
#include <string>
#include <string_view>

#include "absl/status/statusor.h"
#include "perfkit/base/read_options.h"

namespace perfkit {

// A fixed run of bytes. Every method is safe from many threads at once.
class Source {
 public:
  Source() = default;
  Source(const Source&) = delete;
  Source& operator=(const Source&) = delete;
  virtual ~Source() = default;

  // What messages call this input: a path or a URL.
  virtual const std::string& name() const = 0;
  virtual uint64_t size() const = 0;

  // Returns exactly `scratch.size()` bytes from `offset`, or an error. They lie in `scratch` or in
  // the source's own memory, which lasts as long as the source does.
  virtual absl::StatusOr<std::string_view> Read(uint64_t offset, std::span<char> scratch) const = 0;
};

using SharedSource = std::shared_ptr<const Source>;

// Opens a file to be read on demand. A file that later shrinks makes reads fail. A pipe or device
// is drained at once, as by DrainDescriptor.
absl::StatusOr<SharedSource> OpenFile(const std::filesystem::path& path,
                                      const ReadOptions& options = {});

// Reads `descriptor` to its end, into memory when small and a temporary file when not. Leaves the
// descriptor open.
absl::StatusOr<SharedSource> DrainDescriptor(int descriptor, std::string name,
                                             const ReadOptions& options = {});

// A source that owns `bytes`.
SharedSource OwnBytes(std::string bytes, std::string name = "<memory>");

// A source over the caller's memory, which must outlive it and everything that reads from it.
SharedSource BorrowBytes(std::string_view bytes, std::string name = "<memory>");

// The whole source as one string.
absl::StatusOr<std::string> ReadAll(const Source& source);

}  // namespace perfkit
