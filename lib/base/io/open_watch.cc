#include "base/io/open_watch.h"

#include <poll.h>
#include <sys/inotify.h>

#include <cerrno>

#include "base/status.h"

namespace perfkit {

absl::StatusOr<OpenWatch> OpenWatch::Start(const std::vector<std::filesystem::path>& files) {
  Descriptor events(inotify_init1(IN_CLOEXEC));
  for (const std::filesystem::path& file : files) {
    if (!events.is_open() ||
        inotify_add_watch(events.get(), file.c_str(), IN_OPEN | IN_ONESHOT) < 0)
      return InFile(file.native(), SystemError(errno, "cannot watch"));
  }
  return OpenWatch(std::move(events));
}

bool OpenWatch::was_opened() const {
  pollfd readable{.fd = events_.get(), .events = POLLIN};
  return poll(&readable, 1, 0) > 0;
}

}  // namespace perfkit
