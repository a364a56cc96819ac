#include "parsers/measureme/pages.h"

#include <algorithm>

#include "base/reading.h"
#include "base/status.h"

namespace perfkit::measureme {
namespace {

absl::Status ExplainWrongMagic(std::string_view header) {
  if (header.empty()) return DataLoss("the file is empty: it has no self-profile header");
  if (std::ranges::count(kStreamMagics, header.substr(0, kFileMagic.size())) > 0) {
    return DataLoss("this is one of the three files of a profile from before format 8; formats ",
                    kOldestVersion, " and ", kNewestVersion, " can be read");
  }
  if (kFileMagic.starts_with(header.substr(0, kFileMagic.size()))) {
    return DataLoss("the file is cut off inside its header");
  }
  if (WithoutByteOrderMark(header).starts_with('{')) {
    return DataLoss("this is JSON, not a self-profile; a saved summary has no events to show");
  }
  return DataLoss("this is not a self-profile: it does not start with ", kFileMagic);
}

}  // namespace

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

absl::StatusOr<Layout> ReadFileHeader(const Source& file) {
  HeaderReader reader(file);
  ASSIGN_OR_RETURN(const std::string_view header, reader.Peek(0, kHeaderBytes));
  if (header.size() < kHeaderBytes || !header.starts_with(kFileMagic)) {
    return InFile(file.name(), ExplainWrongMagic(header));
  }
  const auto version = LoadLittleEndian<uint32_t>(header.data() + kFileMagic.size());
  if (version < kOldestVersion || version > kNewestVersion) {
    return InFile(file.name(),
                  DataLoss("the profile has format version ", version, ", and versions ",
                           kOldestVersion, " and ", kNewestVersion, " can be read; ",
                           version < kOldestVersion ? "record it again with a newer rustc"
                                                    : "a newer perfkit may read it"));
  }
  return Layout{version};
}

absl::Status ScanPages(const Source& file, Streams& streams, const Monitor& monitor) {
  HeaderReader reader(file);
  for (uint64_t offset = kHeaderBytes; offset < file.size();) {
    RETURN_IF_ERROR(monitor.Check());
    const auto damage = [&](const auto&... parts) {
      return AtOffset(file.name(), offset, DataLoss(parts...));
    };
    ASSIGN_OR_RETURN(const std::string_view header, reader.Peek(offset, kPageHeaderBytes));
    const auto tag = static_cast<uint8_t>(header.front());
    if (tag >= streams.size()) return damage("this is not a page: its tag is ", tag + 0);
    if (header.size() < kPageHeaderBytes) return damage("the file is cut off in a page's header");
    const auto length = LoadLittleEndian<uint32_t>(header.data() + 1);
    if (length == 0) return damage("this is not a page: its length is 0");

    const uint64_t body = offset + kPageHeaderBytes;
    const uint64_t present = std::min<uint64_t>(length, file.size() - body);
    if (present > 0) streams[tag].AddPage(body, present);
    if (present < length) {
      return damage("the file is cut off: this page has ", present, " of its ", length, " bytes");
    }
    offset = body + length;
  }
  return absl::OkStatus();
}

}  // namespace perfkit::measureme
