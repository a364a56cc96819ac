// The container: pages of three streams, interleaved in one file.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include "absl/status/statusor.h"
#include "parsers/measureme/format.h"
#include "perfkit/base/source.h"

namespace perfkit::measureme {

// One stream's pages, read as if they were joined. Records may straddle them.
class Stream final : public Source {
 public:
  explicit Stream(SharedSource file) : file_(std::move(file)) {}

  void AddPage(uint64_t file_offset, uint64_t size);

  // Where in the file the stream's byte at `offset` lies.
  uint64_t FileOffsetOf(uint64_t offset) const;

  uint64_t last_page_size() const;  // 0 without pages.

  const std::string& name() const override { return file_->name(); }
  uint64_t size() const override { return size_; }
  absl::StatusOr<std::string_view> Read(uint64_t offset, std::span<char> scratch) const override;

 private:
  struct Page {
    uint64_t stream_end;
    uint64_t file_end;
  };

  std::vector<Page>::const_iterator PageAt(uint64_t offset) const;

  SharedSource file_;
  std::vector<Page> pages_;
  uint64_t size_ = 0;
};

// By StreamTag.
using Streams = std::array<Stream, 3>;

// Checks the file's header, and returns its layout.
absl::StatusOr<Layout> ReadFileHeader(const Source& file);

// Adds pages to `streams` up to the end of the file or the first error. Of a page that is cut off,
// it adds what there is.
absl::Status ScanPages(const Source& file, Streams& streams, const Monitor& monitor);

}  // namespace perfkit::measureme
