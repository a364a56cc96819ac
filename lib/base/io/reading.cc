#include "base/io/reading.h"

#include <algorithm>
#include <cstring>

#include "base/status.h"
#include "base/text/utf8.h"

namespace perfkit {

absl::Status CheckRange(const Source& source, uint64_t offset, size_t count) {
  if (offset <= source.size() && count <= source.size() - offset) return absl::OkStatus();
  return AtOffset(source.name(), offset,
                  absl::OutOfRangeError(Cat("cannot read ", count, " bytes past the end")));
}

absl::Status ReadInto(const Source& source, uint64_t offset, std::span<char> target) {
  if (target.empty()) return absl::OkStatus();
  ASSIGN_OR_RETURN(const std::string_view bytes, source.Read(offset, target));
  if (bytes.data() != target.data()) std::memcpy(target.data(), bytes.data(), bytes.size());
  return absl::OkStatus();
}

absl::Status RefuseUtf16(const Source& source, std::string_view start) {
  if (!StartsAsUtf16(start)) return absl::OkStatus();
  return InFile(source.name(), DataLoss("the file is UTF-16; save it as UTF-8"));
}

absl::StatusOr<std::string> ReadText(const Source& source, const Limits& limits) {
  if (source.size() > limits.document_bytes) {
    return InFile(source.name(),
                  OverLimit("the file's size", "document_bytes", limits.document_bytes));
  }
  ASSIGN_OR_RETURN(std::string text, ReadAll(source));
  if (StartsAsUtf16(text)) text = Utf16ToUtf8(text);
  text.erase(0, text.size() - WithoutByteOrderMark(text).size());
  // A value as short as "0," takes as much memory as any other, once parsed.
  constexpr uint64_t kValuePrice = 16;
  const auto values = std::ranges::count_if(
      text, [](char byte) { return byte == ',' || byte == '[' || byte == '{'; });
  if (values * kValuePrice > limits.document_bytes) {
    return InFile(source.name(),
                  OverLimit(Cat("the file's size, at ", kValuePrice, " bytes a value,"),
                            "document_bytes", limits.document_bytes));
  }
  return text;
}

absl::StatusOr<std::string_view> HeaderReader::Peek(uint64_t offset, size_t count) {
  if (offset >= source_->size()) return std::string_view();
  if (offset < window_offset_ || offset + count > window_offset_ + window_.size()) {
    const auto available = std::min<uint64_t>(scratch_.size(), source_->size() - offset);
    window_ = {};
    ASSIGN_OR_RETURN(window_, source_->Read(offset, std::span(scratch_).first(available)));
    window_offset_ = offset;
  }
  return window_.substr(offset - window_offset_, count);
}

}  // namespace perfkit
