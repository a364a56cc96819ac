#include "base/io/spool.h"

#include <fcntl.h>
#include <unistd.h>

#include <cerrno>
#include <cstdlib>
#include <utility>

#include "base/io/files.h"
#include "base/io/reading.h"
#include "base/status.h"

namespace perfkit {

Spool::Spool(std::string name, const ReadOptions& options)
    : name_(std::move(name)),
      directory_(options.temporary_directory),
      limit_(options.limits.unpacked_bytes) {}

absl::Status Spool::Write(std::string_view bytes) {
  if (bytes.size() > limit_ - size_) {
    return InFile(name_, OverLimit("the unpacked size", "unpacked_bytes", limit_));
  }
  size_ += bytes.size();
  if (size_ > kMemoryBytes) {
    if (!file_.is_open()) RETURN_IF_ERROR(MoveToFile());
    return WriteToFile(bytes);
  }
  // Untouched pages cost nothing, and growing by doubling would copy and fault everything twice.
  constexpr size_t kSmall = size_t{256} << 10;
  if (size_ > kSmall) memory_.reserve(kMemoryBytes);
  memory_.append(bytes);
  return absl::OkStatus();
}

SharedSource Spool::Finish() {
  return file_.is_open() ? FileSource(std::move(file_), size_, name_)
                         : OwnBytes(std::move(memory_), name_);
}

absl::Status Spool::MoveToFile() {
  std::string pattern = directory_ / Cat(kTemporaryPrefix, "XXXXXX");
  file_ = Descriptor(mkostemp(pattern.data(), O_CLOEXEC));
  if (!file_.is_open()) {
    return MachineFault(
        InFile(name_, SystemError(errno, "cannot create a temporary file in ", directory_)));
  }
  unlink(pattern.c_str());
  return WriteToFile(std::exchange(memory_, {}));
}

absl::Status Spool::WriteToFile(std::string_view bytes) {
  return WriteFully(file_.get(), bytes, Cat("the temporary copy of ", name_, " in ", directory_));
}

}  // namespace perfkit
