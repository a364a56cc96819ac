#include "perfkit/base/source.h"

#include <fcntl.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <utility>

#include "base/io/buffer.h"
#include "base/io/reading.h"
#include "base/io/spool.h"
#include "base/status.h"

namespace perfkit {
namespace {

class Memory final : public Source {
 public:
  Memory(std::string bytes, std::string name)
      : owned_(std::move(bytes)), bytes_(owned_), name_(std::move(name)) {}
  Memory(std::string_view bytes, std::string name) : bytes_(bytes), name_(std::move(name)) {}

  const std::string& name() const override { return name_; }
  uint64_t size() const override { return bytes_.size(); }

  absl::StatusOr<std::string_view> Read(uint64_t offset, std::span<char> scratch) const override {
    RETURN_IF_ERROR(CheckRange(*this, offset, scratch.size()));
    return bytes_.substr(offset, scratch.size());
  }

 private:
  std::string owned_;
  std::string_view bytes_;
  std::string name_;
};

// Reads with pread into the caller's buffer. That beats mapping the file, which faults in every
// page and turns a shrinking file into SIGBUS.
class File final : public Source {
 public:
  File(Descriptor file, uint64_t size, std::string name)
      : file_(std::move(file)), size_(size), name_(std::move(name)) {}

  const std::string& name() const override { return name_; }
  uint64_t size() const override { return size_; }

  absl::StatusOr<std::string_view> Read(uint64_t offset, std::span<char> scratch) const override {
    RETURN_IF_ERROR(CheckRange(*this, offset, scratch.size()));
    for (std::span<char> rest = scratch; !rest.empty();) {
      const ssize_t count =
          pread(file_.get(), rest.data(), rest.size(), static_cast<off_t>(offset));
      if (count == 0) return AtOffset(name_, offset, DataLoss("the file shrank while being read"));
      if (count < 0 && errno == EINTR) continue;
      if (count < 0) return AtOffset(name_, offset, SystemError(errno, "cannot read"));
      rest = rest.subspan(static_cast<size_t>(count));
      offset += static_cast<uint64_t>(count);
    }
    return std::string_view(scratch.data(), scratch.size());
  }

 private:
  Descriptor file_;
  uint64_t size_;
  std::string name_;
};

}  // namespace

SharedSource FileSource(Descriptor file, uint64_t size, std::string name) {
  return std::make_shared<File>(std::move(file), size, std::move(name));
}

absl::StatusOr<SharedSource> OpenFile(const std::filesystem::path& path,
                                      const ReadOptions& options) {
  // Without O_NONBLOCK, opening a pipe that has no writer yet could not be cancelled.
  ASSIGN_OR_RETURN(Descriptor file, Descriptor::Open(path, O_RDONLY | O_NONBLOCK));
  struct stat facts{};
  if (fstat(file.get(), &facts) != 0)
    return InFile(path.native(), SystemError(errno, "cannot read"));
  if (S_ISDIR(facts.st_mode)) {
    return InFile(path.native(), FailedPrecondition("this is a folder, not a file"));
  }
  // Files under /proc claim to be empty.
  if (!S_ISREG(facts.st_mode) || facts.st_size == 0) {
    return DrainDescriptor(file.get(), path.native(), options);
  }
  return FileSource(std::move(file), static_cast<uint64_t>(facts.st_size), path.native());
}

absl::StatusOr<SharedSource> DrainDescriptor(int descriptor, std::string name,
                                             const ReadOptions& options) {
  constexpr int kCancelCheckMilliseconds = 100;
  Spool spool(std::move(name), options);
  Buffer buffer(size_t{64} << 10);
  while (true) {
    RETURN_IF_ERROR(options.monitor.Check());
    pollfd readable{.fd = descriptor, .events = POLLIN};
    if (poll(&readable, 1, kCancelCheckMilliseconds) <= 0) continue;
    const ssize_t count = read(descriptor, buffer.data(), buffer.size());
    if (count == 0) return spool.Finish();
    if (count > 0) {
      RETURN_IF_ERROR(spool.Write({buffer.data(), static_cast<size_t>(count)}));
    } else if (errno != EINTR && errno != EAGAIN) {
      return InFile(spool.name(), SystemError(errno, "cannot read"));
    }
  }
}

SharedSource OwnBytes(std::string bytes, std::string name) {
  return std::make_shared<Memory>(std::move(bytes), std::move(name));
}

SharedSource BorrowBytes(std::string_view bytes, std::string name) {
  return std::make_shared<Memory>(bytes, std::move(name));
}

absl::StatusOr<std::string> ReadAll(const Source& source) {
  std::string bytes(source.size(), '\0');
  RETURN_IF_ERROR(ReadInto(source, 0, bytes));
  return bytes;
}

}  // namespace perfkit
