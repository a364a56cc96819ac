#include "base/io/descriptor.h"

#include <fcntl.h>
#include <poll.h>
#include <unistd.h>

#include <cerrno>

#include "base/status.h"

namespace perfkit {

Descriptor::~Descriptor() {
  if (is_open()) close(number_);
}

absl::StatusOr<Descriptor> Descriptor::Open(const std::filesystem::path& path, int flags) {
  const int number = open(path.c_str(), flags | O_CLOEXEC, 0666);
  if (number < 0) return InFile(path.native(), SystemError(errno, "cannot open"));
  return Descriptor(number);
}

absl::StatusOr<Descriptor> Descriptor::Copy(int number) {
  const int copy = fcntl(number, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
  if (copy < 0) return SystemError(errno, "cannot copy a descriptor");
  return Descriptor(copy);
}

absl::Status WriteFully(int descriptor, std::string_view bytes, std::string_view name) {
  while (!bytes.empty()) {
    const ssize_t written = write(descriptor, bytes.data(), bytes.size());
    if (written >= 0) {
      bytes.remove_prefix(static_cast<size_t>(written));
    } else if (errno == EAGAIN) {
      pollfd writable{.fd = descriptor, .events = POLLOUT};
      poll(&writable, 1, -1);
    } else if (errno == EPIPE) {
      return InFile(name, absl::AbortedError("the reader has closed the pipe"));
    } else if (errno != EINTR) {
      return InFile(name, SystemError(errno, "cannot write"));
    }
  }
  return absl::OkStatus();
}

}  // namespace perfkit
