// Owned file descriptors.
#pragma once

#include <filesystem>
#include <string_view>
#include <utility>

#include "absl/status/statusor.h"

namespace perfkit {

class Descriptor {
 public:
  Descriptor() = default;
  explicit Descriptor(int number) : number_(number) {}
  Descriptor(Descriptor&& other) noexcept : number_(std::exchange(other.number_, -1)) {}
  Descriptor& operator=(Descriptor other) noexcept {
    std::swap(number_, other.number_);
    return *this;
  }
  ~Descriptor();

  // open(2), always close-on-exec. New files get mode 0666 less the umask.
  static absl::StatusOr<Descriptor> Open(const std::filesystem::path& path, int flags);
  // dup(2), close-on-exec too. The copy never takes the place of a closed standard stream.
  static absl::StatusOr<Descriptor> Copy(int number);

  int get() const { return number_; }
  bool is_open() const { return number_ >= 0; }

 private:
  int number_ = -1;
};

// Writes every byte. Raises SIGPIPE as write(2) does; DescriptorSink does not.
absl::Status WriteFully(int descriptor, std::string_view bytes, std::string_view name);

}  // namespace perfkit
