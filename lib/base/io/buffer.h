// Scratch memory that is not zeroed, so that pages nobody uses are never faulted in.
#pragma once

#include <cstddef>
#include <memory>
#include <span>

namespace perfkit {

class Buffer {
 public:
  Buffer() = default;
  explicit Buffer(size_t size)
      : bytes_(std::make_unique_for_overwrite<char[]>(size)), size_(size) {}

  char* data() { return bytes_.get(); }
  const char* data() const { return bytes_.get(); }
  size_t size() const { return size_; }

  // The first `count` bytes, or all of them if there are fewer.
  std::span<char> UpTo(uint64_t count) {
    return {data(), count < size_ ? static_cast<size_t>(count) : size_};
  }

 private:
  std::unique_ptr<char[]> bytes_;
  size_t size_ = 0;
};

}  // namespace perfkit
