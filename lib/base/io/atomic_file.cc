#include "perfkit/base/atomic_file.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <random>
#include <string>
#include <utility>

#include "base/io/descriptor.h"
#include "base/io/files.h"
#include "base/io/output_path.h"
#include "base/status.h"

namespace perfkit {
namespace {

namespace fs = std::filesystem;

// Short whatever the target is called, since that name may be as long as a name can be.
fs::path TemporaryBeside(const fs::path& path) {
  std::random_device random;
  return FolderOf(path) / Cat(kTemporaryPrefix, absl::Hex(random()), absl::Hex(random()));
}

std::string ProcPath(const Descriptor& file) { return Cat("/proc/self/fd/", file.get()); }

// A device, a pipe or an open descriptor cannot be replaced, only written.
class Device final : public AtomicFile {
 public:
  Device(Descriptor device, const fs::path& path)
      : device_(std::move(device)), sink_(device_.get(), path.native()) {}

  absl::Status Write(std::string_view bytes) override {
    if (status_.ok()) status_ = sink_.Write(bytes);
    return status_;
  }
  absl::Status Commit() override { return status_; }

 private:
  Descriptor device_;
  DescriptorSink sink_;
  absl::Status status_;
};

class Replacement final : public AtomicFile {
 public:
  Replacement(fs::path target, Durability durability)
      : target_(std::move(target)), durability_(durability) {}

  ~Replacement() override {
    if (!temporary_.empty()) unlink(temporary_.c_str());
  }

  // Prefers a file without a name, which not even SIGKILL can leave behind.
  absl::Status Open() {
    file_ = Descriptor(open(FolderOf(target_).c_str(), O_TMPFILE | O_WRONLY | O_CLOEXEC, 0666));
    if (file_.is_open() && access(ProcPath(file_).c_str(), F_OK) == 0) return absl::OkStatus();

    const fs::path temporary = TemporaryBeside(target_);
    const int number = open(temporary.c_str(), O_CREAT | O_EXCL | O_WRONLY | O_CLOEXEC, 0666);
    if (number < 0) return Failure("cannot create");
    file_ = Descriptor(number);
    temporary_ = temporary;
    return absl::OkStatus();
  }

  absl::Status Write(std::string_view bytes) override {
    if (status_.ok()) status_ = WriteFully(file_.get(), bytes, target_.native());
    return status_;
  }

  absl::Status Commit() override {
    RETURN_IF_ERROR(status_);
    if (struct stat old{}; stat(target_.c_str(), &old) == 0)
      fchmod(file_.get(), old.st_mode & 0777);
    const bool sync = durability_ == Durability::kPowerLoss;
    if (sync && fsync(file_.get()) != 0) return Failure("cannot sync");
    // NFS tells of a full disk only on close. The file itself must stay open until it has a name.
    if (close(fcntl(file_.get(), F_DUPFD_CLOEXEC, 0)) != 0) return Failure("cannot write");
    if (temporary_.empty()) RETURN_IF_ERROR(GiveTemporaryName());
    if (rename(temporary_.c_str(), target_.c_str()) != 0) return Failure("cannot replace");
    temporary_.clear();
    return sync ? SyncToDisk(FolderOf(target_)) : absl::OkStatus();
  }

 private:
  // linkat cannot replace a file, so the way to the target leads through another name.
  absl::Status GiveTemporaryName() {
    const fs::path name = TemporaryBeside(target_);
    if (linkat(AT_FDCWD, ProcPath(file_).c_str(), AT_FDCWD, name.c_str(), AT_SYMLINK_FOLLOW) != 0) {
      return Failure("cannot create");
    }
    temporary_ = name;
    return absl::OkStatus();
  }

  absl::Status Failure(const char* action) const {
    return InFile(target_.native(), SystemError(errno, action));
  }

  fs::path target_;
  Durability durability_;
  Descriptor file_;
  fs::path temporary_;  // Empty while the file has no name, and once it has its last one.
  absl::Status status_;
};

}  // namespace

absl::StatusOr<std::unique_ptr<AtomicFile>> AtomicFile::Create(const fs::path& path,
                                                               Durability durability) {
  if (path.empty()) return InvalidArgument("the output file's name is empty");
  if (NamesDescriptor(path)) {
    if (durability == Durability::kPowerLoss) {
      return InvalidArgument(path,
                             " is a stream, but this output must be safe on disk; name a file");
    }
    ASSIGN_OR_RETURN(Descriptor stream, JoinDescriptor(path));
    return std::make_unique<Device>(std::move(stream), path);
  }
  if (struct stat facts{}; stat(path.c_str(), &facts) == 0 && !S_ISREG(facts.st_mode)) {
    ASSIGN_OR_RETURN(Descriptor device, Descriptor::Open(path, O_WRONLY));
    return std::make_unique<Device>(std::move(device), path);
  }
  auto file = std::make_unique<Replacement>(FollowLinks(path), durability);
  RETURN_IF_ERROR(file->Open());
  return file;
}

absl::Status WriteFile(const fs::path& path, std::string_view bytes, Durability durability) {
  ASSIGN_OR_RETURN(const auto file, AtomicFile::Create(path, durability));
  RETURN_IF_ERROR(file->Write(bytes));
  return file->Commit();
}

}  // namespace perfkit
