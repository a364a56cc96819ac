#include "base/io/file_use.h"

#include <fcntl.h>
#include <linux/magic.h>
#include <sys/vfs.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <csignal>
#include <ctime>
#include <functional>
#include <vector>

#include "absl/strings/str_split.h"
#include "base/io/descriptor.h"
#include "base/io/files.h"
#include "base/status.h"

namespace perfkit {
namespace {

namespace fs = std::filesystem;

// These refuse a lease for reasons of their own.
bool IsRemote(uint32_t file_system) {
  constexpr std::array<uint32_t, 3> kRemote = {NFS_SUPER_MAGIC, 0xff534d42 /* CIFS */,
                                               0xfe534d42 /* SMB2 */};
  return std::ranges::count(kRemote, file_system) > 0;
}

// Linux grants a lease only on a file that nobody has open for writing. Nothing if it will not say.
// The lease ends when `file` is closed.
std::optional<bool> HasWriterByLease(const Descriptor& file) {
  // A writer that comes meanwhile is announced by a signal, and this one is ignored by default.
  if (fcntl(file.get(), F_SETSIG, SIGURG) != 0) return std::nullopt;
  if (fcntl(file.get(), F_SETLEASE, F_RDLCK) == 0) return false;
  return errno == EAGAIN ? std::optional(true) : std::nullopt;
}

bool IsLocked(const Descriptor& file) {
  struct flock lock{.l_type = F_RDLCK, .l_whence = SEEK_SET};
  return fcntl(file.get(), F_OFD_GETLK, &lock) == 0 && lock.l_type != F_UNLCK;
}

// Times move in ticks, and on some file systems in steps of up to two seconds.
bool IsOfThisTick(const FileStamp& stamp, const timespec& tick) {
  if (stamp.nanoseconds == 0) return stamp.seconds + 2 >= tick.tv_sec;
  return std::pair(stamp.seconds, stamp.nanoseconds) >=
         std::pair<int64_t, int64_t>(tick.tv_sec, tick.tv_nsec);
}

// Empty if the process has ended or is another user's.
absl::StatusOr<std::string> ReadProcessFile(const fs::path& path) {
  absl::StatusOr<std::string> text = ReadFile(path);
  return text.ok() || absl::IsResourceExhausted(text.status()) ? text : "";
}

// Calls `take` with each line of /proc/PID/`name`, for every process.
absl::Status ForEachProcessLine(
    std::string_view name, const std::function<void(const fs::path&, std::string_view)>& take) {
  std::error_code error;
  for (fs::directory_iterator entry("/proc", error), end; !error && entry != end;
       entry.increment(error)) {
    if (!ParseNumber<int>(entry->path().filename().native())) continue;
    ASSIGN_OR_RETURN(const std::string text, ReadProcessFile(entry->path() / name));
    for (const absl::string_view line : absl::StrSplit(text, '\n'))
      take(entry->path(), ToStd(line));
  }
  if (!error || error == std::errc::no_such_file_or_directory) return absl::OkStatus();
  return MachineFault(InFile("/proc", SystemError(error.value(), "cannot list")));
}

}  // namespace

FileStamp FileStamp::From(const struct stat& facts) {
  return {.inode = facts.st_ino,
          .size = static_cast<uint64_t>(facts.st_size),
          .seconds = facts.st_mtim.tv_sec,
          .nanoseconds = facts.st_mtim.tv_nsec};
}

std::optional<FileStamp> FileStamp::Of(const std::string& path) {
  struct stat facts{};
  if (stat(path.c_str(), &facts) != 0 || !S_ISREG(facts.st_mode)) return std::nullopt;
  return From(facts);
}

absl::StatusOr<FileUse> UseProbe::Look(const std::string& path) {
  timespec tick{};
  clock_gettime(CLOCK_REALTIME_COARSE, &tick);
  ASSIGN_OR_RETURN(Descriptor file, Descriptor::Open(path, O_RDONLY | O_NONBLOCK));
  struct statfs volume{};
  if (fstatfs(file.get(), &volume) != 0) return InFile(path, SystemError(errno, "cannot read"));
  const auto file_system = static_cast<uint32_t>(volume.f_type);
  const std::optional<bool> has_writer =
      IsRemote(file_system) ? std::nullopt : HasWriterByLease(file);
  const bool is_locked = has_writer.value_or(true) && IsLocked(file);
  struct stat facts{};
  if (fstat(file.get(), &facts) != 0) return InFile(path, SystemError(errno, "cannot read"));
  file = {};

  FileUse use{.stamp = FileStamp::From(facts)};
  // On tmpfs a write through a mapping leaves the time as it is.
  use.may_change_unseen =
      !has_writer || file_system == TMPFS_MAGIC || IsOfThisTick(use.stamp, tick);
  if (is_locked || has_writer == true) {
    use.writer = is_locked ? Writer::kLocking : Writer::kOpen;
  } else if (!has_writer || file_system == OVERLAYFS_SUPER_MAGIC) {
    // An overlay's lease misses a mapping whose descriptor is closed.
    ASSIGN_OR_RETURN(const bool is_mapped, IsMapped(path, use.stamp.inode));
    if (is_mapped) use.writer = Writer::kOpen;
  }
  return use;
}

// By name and inode: the device and the folder of a mapped file differ from mount to mount.
absl::StatusOr<bool> UseProbe::IsMapped(const std::string& path, uint64_t inode) {
  if (!mapped_) {
    std::set<std::string> mapped;
    RETURN_IF_ERROR(ForEachProcessLine("maps", [&](const fs::path&, std::string_view line) {
      if (line.find(" rw-s ") == std::string_view::npos) return;
      const std::vector<absl::string_view> fields = absl::StrSplit(ToAbsl(line), ' ');
      if (fields.size() > 4) mapped.insert(Cat(fields[4], " ", fs::path(line).filename()));
    }));
    mapped_ = std::move(mapped);
  }
  return mapped_->contains(Cat(inode, " ", fs::path(path).filename()));
}

absl::StatusOr<bool> UseProbe::IsRunning(int process_id, std::string_view variable) {
  if (!processes_) {
    std::multimap<int, fs::path> processes;
    RETURN_IF_ERROR(
        ForEachProcessLine("status", [&](const fs::path& folder, std::string_view line) {
          if (!line.starts_with("NSpid:") && !line.starts_with("Pid:")) return;
          // The last is the id that the process knows itself by.
          const auto id = ParseNumber<int>(line.substr(line.rfind('\t') + 1));
          if (id) processes.emplace(*id, folder);
        }));
    processes_ = std::move(processes);
  }
  for (auto [each, end] = processes_->equal_range(process_id); each != end; ++each) {
    if (variable.empty()) return true;
    ASSIGN_OR_RETURN(const std::string variables, ReadProcessFile(each->second / "environ"));
    if (variables.find(Cat(variable, "=")) != std::string::npos) return true;
  }
  return false;
}

}  // namespace perfkit
