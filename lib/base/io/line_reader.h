// Streams the lines of a text file.
#pragma once

#include <algorithm>
#include <cstdint>
#include <cstring>
#include <string_view>

#include "absl/status/status.h"
#include "base/io/buffer.h"
#include "perfkit/base/read_options.h"
#include "perfkit/base/source.h"

namespace perfkit {

// Takes LF and CRLF, skips a byte order mark, and enforces the limit `line_bytes`.
//
//   while (lines.Next()) Use(lines.line());
//   RETURN_IF_ERROR(lines.status());
class LineReader {
 public:
  // Both must outlive the reader.
  LineReader(const Source& source, const ReadOptions& options)
      : source_(&source), options_(&options) {}

  // False at the end, and after an error.
  bool Next() {
    const size_t end = unread_.find('\n');
    if (end == std::string_view::npos) [[unlikely]]
      return NextAfterRefill();
    Take(end);
    return true;
  }

  // Without its line end, and valid until the next call of Next(). A CR or LF always follows it in
  // memory, so a scanning loop can stop on that instead of checking bounds.
  std::string_view line() const { return line_; }
  // From 1.
  uint64_t number() const { return number_; }
  // Whether the current line is the file's last and has no line end, as in a file that was cut.
  bool is_unterminated() const { return unterminated_; }

  // For a loop that finds line ends as it parses: the whole lines that are already in memory after
  // the current one, with their line ends. Skip then passes over those that the loop has used.
  std::string_view ahead() const {
    return unread_.substr(0, unread_.size() - std::min(unread_.size(), partial_line_bytes_));
  }
  void Skip(size_t bytes, uint64_t lines) {
    unread_.remove_prefix(bytes);
    number_ += lines;
  }

  const absl::Status& status() const { return status_; }

 private:
  void Take(size_t length) {
    line_ = {unread_.data(), length};
    unread_.remove_prefix(length + 1);
    if (line_.ends_with('\r')) line_.remove_suffix(1);
    ++number_;
  }

  bool NextAfterRefill();
  absl::Status Refill();

  const Source* source_;
  const ReadOptions* options_;
  Buffer buffer_;
  uint64_t offset_ = 0;
  std::string_view unread_;
  size_t partial_line_bytes_ = 0;  // At the end of `unread_`.
  std::string_view line_;
  uint64_t number_ = 0;
  bool unterminated_ = false;
  absl::Status status_;
};

}  // namespace perfkit
