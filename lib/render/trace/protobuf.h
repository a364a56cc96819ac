// Just enough of the protobuf wire format to write a Perfetto trace.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace perfkit::trace {

class Message {
 public:
  Message& Number(uint32_t field, uint64_t value) {
    Varint(field << 3);
    Varint(value);
    return *this;
  }

  Message& Text(uint32_t field, std::string_view text) {
    Varint((field << 3) | kLengthDelimited);
    Varint(text.size());
    bytes_ += text;
    return *this;
  }

  Message& Nested(uint32_t field, const Message& message) { return Text(field, message.bytes_); }

  // Keeps the memory.
  Message& Clear() {
    bytes_.clear();
    return *this;
  }

  std::string_view bytes() const { return bytes_; }

 private:
  static constexpr uint32_t kLengthDelimited = 2;

  void Varint(uint64_t value) {
    for (; value >= 0x80; value >>= 7) bytes_ += static_cast<char>(value | 0x80);
    bytes_ += static_cast<char>(value);
  }

  std::string bytes_;
};

}  // namespace perfkit::trace
