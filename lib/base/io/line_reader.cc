#include "base/io/line_reader.h"

#include <algorithm>
#include <utility>

#include "base/io/reading.h"
#include "base/status.h"

namespace perfkit {

bool LineReader::NextAfterRefill() {
  while (status_.ok() && offset_ < source_->size()) {
    const size_t searched = offset_ == 0 ? 0 : unread_.size();
    status_ = Refill();
    if (!status_.ok()) break;
    const size_t end = unread_.find('\n', searched);
    if (const uint64_t limit = options_->limits.line_bytes; std::min(end, unread_.size()) > limit) {
      status_ = AtLine(source_->name(), number_ + 1, OverLimit("its length", "line_bytes", limit));
    } else if (end != std::string_view::npos) {
      Take(end);
      return true;
    }
  }
  if (!status_.ok()) unread_ = {};
  if (unread_.empty()) return false;

  // Refill leaves one byte spare for this line end.
  buffer_.data()[unread_.data() - buffer_.data() + std::ssize(unread_)] = '\n';
  unread_ = {unread_.data(), unread_.size() + 1};
  unterminated_ = true;
  Take(unread_.size() - 1);
  return true;
}

absl::Status LineReader::Refill() {
  constexpr size_t kChunk = size_t{128} << 10;
  const size_t kept = unread_.size();
  const auto fresh =
      static_cast<size_t>(std::min<uint64_t>(std::max(kChunk, kept), source_->size() - offset_));
  Buffer previous;
  if (buffer_.size() <= kept + fresh) previous = std::exchange(buffer_, Buffer(2 * (kept + fresh)));
  if (kept > 0) std::memmove(buffer_.data(), unread_.data(), kept);
  RETURN_IF_ERROR(ReadInto(*source_, offset_, {buffer_.data() + kept, fresh}));

  unread_ = {buffer_.data(), kept + fresh};
  if (offset_ == 0) {
    RETURN_IF_ERROR(RefuseUtf16(*source_, unread_));
    unread_ = WithoutByteOrderMark(unread_);
  }
  partial_line_bytes_ = unread_.size() - (unread_.rfind('\n') + 1);
  offset_ += fresh;
  return options_->monitor.Report("reading", offset_, source_->size());
}

}  // namespace perfkit
