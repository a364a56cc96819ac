// Gathers small writes into large ones.
#pragma once

#include <charconv>
#include <concepts>
#include <cstring>
#include <string_view>

#include "absl/status/status.h"
#include "base/io/buffer.h"
#include "perfkit/base/sink.h"

namespace perfkit {

// The sink's first error sticks and later output is dropped, so a caller checks status() once per
// batch, and ends with Flush().
class BufferedWriter {
 public:
  explicit BufferedWriter(Sink& sink) : sink_(&sink) {}

  void Append(std::string_view bytes) {
    if (bytes.size() > buffer_.size() - used_) [[unlikely]] {
      AppendPastEnd(bytes);
    } else if (!bytes.empty()) {
      std::memcpy(buffer_.data() + used_, bytes.data(), bytes.size());
      used_ += bytes.size();
    }
  }

  void Append(char byte) { Append(std::string_view(&byte, 1)); }

  // An integer, or the shortest text that reads back as the same double.
  template <typename Number>
    requires std::integral<Number> || std::floating_point<Number>
  void AppendNumber(Number number) {
    constexpr size_t kLongest = 32;
    if (buffer_.size() - used_ < kLongest) [[unlikely]]
      Drain();
    char* start = buffer_.data() + used_;
    used_ += static_cast<size_t>(std::to_chars(start, start + kLongest, number).ptr - start);
  }

  const absl::Status& status() const { return status_; }

  absl::Status Flush() {
    Drain();
    return status_;
  }

 private:
  void Drain();
  void AppendPastEnd(std::string_view bytes);

  Sink* sink_;
  Buffer buffer_{size_t{256} << 10};
  size_t used_ = 0;
  absl::Status status_;
};

}  // namespace perfkit
