#include "pgo/merge/turn.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <chrono>
#include <cstdio>
#include <thread>

#include "base/files.h"
#include "base/fingerprint.h"
#include "base/status.h"
#include "model/diagnostic_codes.h"
#include "pgo/merge/input_files.h"

namespace perfkit::pgo {
namespace {

namespace fs = std::filesystem;

// A link to "OUTPUT/-", which leads nowhere, so that no tool takes the output for an input.
constexpr const char* kOwnerLink = ".perfkit-tmp-owner";

// The same from every container that sees the output. Empty if its folder is not there.
std::string IdOf(const fs::path& output) {
  struct stat folder{};
  if (stat(FolderOf(output).c_str(), &folder) != 0) return "";
  return Fingerprint(Cat(folder.st_ino, " ", output.filename()));
}

bool IsFolderItself(const fs::path& path) {
  std::error_code absent;
  return fs::is_directory(fs::symlink_status(path, absent));
}

// Sorted. None if the folder is gone.
absl::StatusOr<std::vector<std::string>> ClaimedFilesIn(const fs::path& folder) {
  std::vector<std::string> files;
  if (!IsFolderItself(folder)) return files;
  std::error_code error;
  for (fs::directory_iterator entry(folder, error), end; !error && entry != end;
       entry.increment(error)) {
    if (!entry->path().native().ends_with(kOwnerLink)) files.push_back(entry->path());
  }
  if (error && error != std::errc::no_such_file_or_directory) {
    return InFile(folder.native(), SystemError(error.value(), "cannot list"));
  }
  std::ranges::sort(files);
  return files;
}

// 0 or an errno. A program may be creating `to` at this very moment.
int MoveUnlessTaken(const fs::path& from, const fs::path& to) {
  if (renameat2(AT_FDCWD, from.c_str(), AT_FDCWD, to.c_str(), RENAME_NOREPLACE) == 0) return 0;
  // NFS lacks that flag.
  if (errno != EINVAL || link(from.c_str(), to.c_str()) != 0) return errno;
  return unlink(from.c_str()) == 0 ? 0 : errno;
}

// False if the folder's merge is running, or its output cannot be found from here.
absl::StatusOr<bool> SettleForeign(const fs::path& folder) {
  std::error_code no_link;
  const fs::path output = fs::read_symlink(folder / kOwnerLink, no_link).parent_path();
  if (no_link || folder.filename() != Cat(kClaimPrefix, IdOf(output))) return false;
  ASSIGN_OR_RETURN(const std::optional<Turn> turn, Turn::Try(output));
  if (turn) RETURN_IF_ERROR(turn->Settle(folder).status());
  return turn.has_value();
}

}  // namespace

absl::StatusOr<Turn> Turn::Await(const fs::path& output, const Monitor& monitor) {
  while (true) {
    ASSIGN_OR_RETURN(std::optional<Turn> turn, Try(output));
    if (turn) return *std::move(turn);
    RETURN_IF_ERROR(monitor.Report("waiting for another merge", 0, 0));
    std::this_thread::sleep_for(std::chrono::milliseconds(20));
  }
}

absl::StatusOr<std::optional<Turn>> Turn::Try(const fs::path& output) {
  const fs::path real = RealOutput(output);
  ASSIGN_OR_RETURN(std::optional<NameLock> lock, NameLock::Try(real));
  if (!lock) return std::nullopt;
  ASSIGN_OR_RETURN(Receipt receipt, Receipt::Read(real));
  if (receipt.empty()) receipt.Remove();
  Turn turn(real, IdOf(real), *std::move(lock), std::move(receipt));
  for (const fs::path& folder : turn.receipt_.ClaimFolders()) {
    // A copy of an output and its receipt has no right to the original's folders.
    if (folder != turn.ClaimFolderIn(folder.parent_path())) continue;
    // The killed merge may not have come to syncing its output.
    RETURN_IF_ERROR(SyncToDisk(real.parent_path()));
    ASSIGN_OR_RETURN(const uint64_t deleted, turn.Settle(folder));
    turn.found_merged_inputs_ |= deleted > 0;
  }
  return turn;
}

fs::path Turn::ClaimFolderIn(const fs::path& parent) const {
  return parent / Cat(kClaimPrefix, id_);
}

int Turn::CreateClaimFolder(const fs::path& folder) const {
  if (mkdir(folder.c_str(), 0777) != 0) {
    const int error = errno;
    return error == EEXIST && IsFolderItself(folder) ? 0 : error;
  }
  if (symlink((output_ / "-").c_str(), (folder / kOwnerLink).c_str()) == 0) return 0;
  // Where there are no links, only a merge to the same output can settle the folder.
  return errno == EPERM || errno == EOPNOTSUPP ? 0 : errno;
}

absl::StatusOr<uint64_t> Turn::Settle(const fs::path& folder) const {
  ASSIGN_OR_RETURN(const std::vector<std::string> files, ClaimedFilesIn(folder));
  uint64_t deleted = 0;
  for (const std::string& file : files) {
    if (!receipt_.Has(FileMark(file))) {
      RETURN_IF_ERROR(PutBack(file));
    } else if (unlink(file.c_str()) == 0) {
      ++deleted;
    } else {
      return InFile(file, SystemError(errno, "cannot delete"));
    }
  }
  unlink((folder / kOwnerLink).c_str());
  rmdir(folder.c_str());
  RemoveEmptyBatchOf(folder);
  return deleted;
}

absl::Status PutBack(const fs::path& claimed) {
  const fs::path home = claimed.parent_path().parent_path();
  // The file may be the output of a merge that has since begun without it.
  const absl::StatusOr<std::optional<NameLock>> lock = NameLock::Try(home / claimed.filename());
  int error = lock.ok() && !*lock ? EEXIST : MoveUnlessTaken(claimed, home / claimed.filename());
  // Such a name still has the prefix and the extension that the file was found by.
  const std::string stem = claimed.stem();
  const size_t tilde = stem.rfind('~');
  const bool has_number = tilde != std::string::npos && ParseNumber<int>(stem.substr(tilde + 1));
  const std::string start = has_number ? stem.substr(0, tilde) : stem;
  for (int number = 1; error == EEXIST; ++number) {
    error = MoveUnlessTaken(claimed, home / Cat(start, "~", number, claimed.extension()));
  }
  return error == 0 ? absl::OkStatus()
                    : InFile(claimed.native(), SystemError(error, "cannot move back"));
}

absl::StatusOr<Diagnostics> SettleClaims(const MergeInputs& inputs, const Turn* own) {
  Diagnostics diagnostics;
  ASSIGN_OR_RETURN(const std::vector<fs::path> folders, ListClaimFolders(inputs));
  for (const fs::path& folder : folders) {
    if (own != nullptr && folder == own->ClaimFolderIn(folder.parent_path())) {
      RETURN_IF_ERROR(own->Settle(folder).status());
      continue;
    }
    ASSIGN_OR_RETURN(const bool is_settled, SettleForeign(folder));
    ASSIGN_OR_RETURN(const std::vector<std::string> files, ClaimedFilesIn(folder));
    if (is_settled || files.empty()) continue;
    diagnostics.push_back(Diagnose("input_in_use", "left out ", Counted(files.size(), "file"),
                                   " in ", folder,
                                   " for the merge that put them there. If that was killed and its "
                                   "output is gone, move them up one folder"));
  }
  return diagnostics;
}

}  // namespace perfkit::pgo
