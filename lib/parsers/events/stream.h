// One of the event store's three streams: stretches of a source, read as if they were joined.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include "perfkit/base/source.h"

namespace perfkit::events {

// Records may straddle its pages.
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

}  // namespace perfkit::events
