#include "base/io/file_lock.h"

#include <fcntl.h>
#include <sys/file.h>

#include <cerrno>
#include <chrono>
#include <random>
#include <thread>

#include "absl/strings/numbers.h"
#include "base/status.h"
#include "base/text/fingerprint.h"

namespace perfkit {
namespace {

// The byte of its folder that stands for a name.
off_t ByteOf(const std::string& name) {
  uint64_t hash = 0;
  return absl::SimpleHexAtoi(Fingerprint(name), &hash) ? static_cast<off_t>(hash >> 2) : 0;
}

}  // namespace

bool TryLock(const Descriptor& file) {
  return flock(file.get(), LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK;
}

// A folder takes only locks for reading. So each contender sets one, and then looks for another's.
// Two that come at once may both see the other, and try again.
absl::StatusOr<std::optional<NameLock>> NameLock::Try(const std::filesystem::path& path) {
  constexpr int kAttempts = 4;
  for (int attempt = 0; attempt < kAttempts; ++attempt) {
    if (attempt > 0) {
      std::this_thread::sleep_for(std::chrono::microseconds(std::random_device()() % 2000));
    }
    ASSIGN_OR_RETURN(Descriptor folder,
                     Descriptor::Open(path.has_parent_path() ? path.parent_path() : ".",
                                      O_RDONLY | O_DIRECTORY));
    struct flock own{
        .l_type = F_RDLCK, .l_whence = SEEK_SET, .l_start = ByteOf(path.filename()), .l_len = 1};
    struct flock other = own;
    other.l_type = F_WRLCK;
    if (fcntl(folder.get(), F_OFD_SETLK, &own) != 0 ||
        fcntl(folder.get(), F_OFD_GETLK, &other) != 0) {
      return InFile(path.native(), SystemError(errno, "cannot lock"));
    }
    if (other.l_type == F_UNLCK) return NameLock(std::move(folder));
  }
  return std::nullopt;
}

}  // namespace perfkit
