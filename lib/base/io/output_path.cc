#include "base/io/output_path.h"

#include <fcntl.h>
#include <linux/magic.h>
#include <sys/vfs.h>

#include <optional>

#include "base/status.h"

namespace perfkit {
namespace {

namespace fs = std::filesystem;

// Empty if it is not there.
fs::path RealPath(const fs::path& path) {
  std::error_code absent;
  return fs::canonical(path, absent);
}

// The number, if `path` is an entry of some process's /proc/PID/fd.
std::optional<int> DescriptorNumber(const fs::path& path) {
  const std::optional<int> number = ParseNumber<int>(path.filename().native());
  if (!number) return std::nullopt;
  const fs::path folder = RealPath("." / path.parent_path());
  struct statfs facts{};
  const bool is_entry = folder.filename() == "fd" && statfs(folder.c_str(), &facts) == 0 &&
                        facts.f_type == PROC_SUPER_MAGIC;
  return is_entry ? number : std::nullopt;
}

bool IsOwn(const fs::path& entry) {
  const fs::path folder = RealPath("." / entry.parent_path());
  return folder == RealPath("/proc/self/fd") || folder == RealPath("/proc/thread-self/fd");
}

}  // namespace

fs::path FollowLinks(fs::path path) {
  constexpr int kMostLinks = 40;
  std::error_code error;
  for (int hops = 0; hops < kMostLinks && fs::is_symlink(path, error); ++hops) {
    if (DescriptorNumber(path)) break;
    path = path.parent_path() / fs::read_symlink(path, error);
  }
  return path;
}

bool NamesDescriptor(const fs::path& path) {
  return DescriptorNumber(FollowLinks(path)).has_value();
}

absl::StatusOr<Descriptor> JoinDescriptor(const fs::path& path) {
  const fs::path entry = FollowLinks(path);
  if (!IsOwn(entry)) return Descriptor::Open(path, O_WRONLY | O_APPEND);

  // Opening it anew would give a position of its own, and fails for a socket.
  const int number = DescriptorNumber(entry).value_or(-1);
  const int flags = fcntl(number, F_GETFL);
  if (flags < 0 || (flags & O_ACCMODE) == O_RDONLY) {
    return InFile(path.native(), FailedPrecondition("this descriptor is not open for writing"));
  }
  return Descriptor::Copy(number);
}

}  // namespace perfkit
