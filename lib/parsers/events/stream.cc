#include "parsers/events/stream.h"

#include <algorithm>

#include "base/io/reading.h"
#include "base/status.h"

namespace perfkit::events {

void Stream::AddPage(uint64_t file_offset, uint64_t size) {
  size_ += size;
  pages_.push_back({.stream_end = size_, .file_end = file_offset + size});
}

uint64_t Stream::last_page_size() const {
  return size_ - (pages_.size() < 2 ? 0 : pages_[pages_.size() - 2].stream_end);
}

std::vector<Stream::Page>::const_iterator Stream::PageAt(uint64_t offset) const {
  return std::ranges::upper_bound(pages_, offset, {}, &Page::stream_end);
}

uint64_t Stream::FileOffsetOf(uint64_t offset) const {
  const auto page = PageAt(offset);
  return page == pages_.end() ? file_->size() : page->file_end - (page->stream_end - offset);
}

absl::StatusOr<std::string_view> Stream::Read(uint64_t offset, std::span<char> scratch) const {
  RETURN_IF_ERROR(CheckRange(*this, offset, scratch.size()));
  auto page = PageAt(offset);
  for (std::span<char> rest = scratch; !rest.empty(); ++page) {
    const uint64_t left_in_page = page->stream_end - offset;
    if (scratch.size() == rest.size() && rest.size() <= left_in_page) {
      return file_->Read(page->file_end - left_in_page, scratch);
    }
    const std::span<char> piece = rest.first(std::min<uint64_t>(rest.size(), left_in_page));
    RETURN_IF_ERROR(ReadInto(*file_, page->file_end - left_in_page, piece));
    rest = rest.subspan(piece.size());
    offset += piece.size();
  }
  return std::string_view(scratch.data(), scratch.size());
}

}  // namespace perfkit::events
