#include "parsers/clang/slices.h"

#include <algorithm>
#include <optional>

#include "absl/strings/ascii.h"
#include "base/io/reading.h"
#include "base/status.h"

namespace perfkit::clang {
namespace {

constexpr size_t kSliceBytes = size_t{64} << 10;
constexpr std::string_view kOpening = R"({"traceEvents":[)";
constexpr std::string_view kClosing = "]}";

struct Gap {
  size_t end = 0;    // Of an event.
  size_t start = 0;  // Of the next.
};

// The last `},{"k`. It cannot lie in a string, since no letter follows the quote that ends one.
std::optional<Gap> LastGap(std::string_view text) {
  constexpr std::string_view kSpace = " \t\r\n";
  constexpr size_t kNone = std::string_view::npos;
  const auto before = [&](size_t at, char wanted) {
    at = at == 0 || at == kNone ? kNone : text.find_last_not_of(kSpace, at - 1);
    return at != kNone && text[at] == wanted ? at : kNone;
  };
  for (size_t letter = text.size(); letter-- > 1;) {
    if (text[letter - 1] != '"' || !absl::ascii_isalpha(static_cast<unsigned char>(text[letter])))
      continue;
    const size_t start = before(letter - 1, '{');
    if (const size_t last = before(before(start, ','), '}'); last != kNone)
      return Gap{last + 1, start};
  }
  return std::nullopt;
}

}  // namespace

absl::StatusOr<std::string_view> Slicer::Next() {
  offset_ = next_offset_;
  const uint64_t left = source_->size() - offset_;
  if (left == 0) return std::string_view();
  const std::string_view opening = offset_ == 0 ? "" : kOpening;
  for (uint64_t wanted = kSliceBytes;; wanted *= 4) {
    const size_t size = std::min({wanted, left, limits_->document_bytes});
    buffer_.resize(std::max(buffer_.size(), kOpening.size() + size + kPadding));
    std::ranges::copy(opening, buffer_.data());
    const std::span<char> text(buffer_.data() + opening.size(), size);
    RETURN_IF_ERROR(ReadInto(*source_, offset_, text));

    // Even the last stretch is cut, so that a trace that is cut off loses one event only.
    if (const std::optional<Gap> gap = LastGap({text.data(), size})) {
      next_offset_ = offset_ + gap->start;
      std::ranges::copy(kClosing, text.data() + gap->end);
      return WithoutByteOrderMark({buffer_.data(), opening.size() + gap->end + kClosing.size()});
    }
    if (size == left) {
      next_offset_ = source_->size();
      return WithoutByteOrderMark({buffer_.data(), opening.size() + size});
    }
    if (size == limits_->document_bytes) {
      return AtOffset(source_->name(), offset_,
                      OverLimit("one event's size", "document_bytes", limits_->document_bytes));
    }
  }
}

}  // namespace perfkit::clang
