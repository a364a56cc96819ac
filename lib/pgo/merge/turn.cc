#include "pgo/merge/turn.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <chrono>
#include <cstdio>
#include <thread>

#include "base/containers.h"
#include "base/io/driver_files.h"
#include "base/io/files.h"
#include "base/status.h"
#include "base/text/fingerprint.h"
#include "model/diagnostic_codes.h"
#include "pgo/merge/input_files.h"

namespace perfkit::pgo {
namespace {

namespace fs = std::filesystem;

// A link to "OUTPUT/-", which leads nowhere, so that no tool takes the output for an input.
constexpr const char* kOwnerLink = ".perfkit-tmp-owner";

// 0 if it is not there.
uint64_t InodeOf(const fs::path& folder) {
  struct stat facts{};
  return stat(folder.c_str(), &facts) == 0 ? facts.st_ino : 0;
}

// Uses the folder's inode and not its path, which differs from container to container.
std::string IdOf(const fs::path& output) {
  return Cat(InodeOf(FolderOf(output)), " ", output.filename());
}

// The name depends on the parent's inode, so that a copy of the folder is recognised as a copy.
fs::path ClaimFolder(const fs::path& parent, const std::string& id) {
  return parent / Cat(kClaimPrefix, Fingerprint(Cat(InodeOf(parent), " ", id)));
}

// Sorted. None if the folder is gone.
absl::StatusOr<std::vector<std::string>> ClaimedFilesIn(const fs::path& folder) {
  std::vector<std::string> files;
  if (!IsFolderItself(folder)) return files;
  const absl::StatusOr<std::vector<std::string>> names = NamesIn(folder);
  if (absl::IsNotFound(names.status())) return files;
  RETURN_IF_ERROR(names.status());
  for (const std::string& name : *names) {
    if (!name.ends_with(kOwnerLink)) files.push_back(folder / name);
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

absl::Status SettleForeign(const fs::path& folder, Settlement& settlement) {
  const auto leave = [&](std::string_view reason) -> absl::Status {
    ASSIGN_OR_RETURN(const std::vector<std::string> files, ClaimedFilesIn(folder));
    if (files.empty()) return absl::OkStatus();
    settlement.diagnostics.push_back(Diagnose(
        "input_in_use", "left out ", Counted(files.size(), "file"), " in ", folder, ": ", reason));
    return absl::OkStatus();
  };
  std::error_code no_link;
  const fs::path output = fs::read_symlink(folder / kOwnerLink, no_link).parent_path();
  if (no_link || folder != ClaimFolder(folder.parent_path(), IdOf(output))) {
    return leave(
        "a merge set them aside, and nothing here tells whether its output holds them. Finish that "
        "merge where it began. Failing that, move them up one folder only if you discard its "
        "output, or else they may count twice");
  }
  ASSIGN_OR_RETURN(std::optional<Turn> turn, Turn::Try(output));
  if (!turn) return leave("another merge is at work on them");
  if (!turn->doubt().ok()) return leave(MessageOf(turn->doubt()));
  RETURN_IF_ERROR(turn->Settle(folder));
  Append(settlement.moved_back[turn->output()], turn->moved_back());
  return absl::OkStatus();
}

}  // namespace

absl::StatusOr<Turn> Turn::Await(const fs::path& output, const Monitor& monitor) {
  for (bool has_waited = false;; has_waited = true) {
    ASSIGN_OR_RETURN(std::optional<Turn> turn, Try(output));
    if (turn) {
      turn->had_to_wait_ = has_waited;
      return *std::move(turn);
    }
    RETURN_IF_ERROR(monitor.Report("waiting for another merge", 0, 0));
    std::this_thread::sleep_for(std::chrono::milliseconds(20));
  }
}

absl::StatusOr<std::optional<Turn>> Turn::Try(const fs::path& output) {
  const fs::path real = RealOutput(output);
  ASSIGN_OR_RETURN(std::optional<NameLock> lock, NameLock::Try(real));
  if (!lock) return std::nullopt;
  ASSIGN_OR_RETURN(Receipt receipt, Receipt::Read(real));
  Turn turn(real, IdOf(real), *std::move(lock), std::move(receipt));
  RETURN_IF_ERROR(turn.ClearUp());
  return turn;
}

absl::Status Turn::ClearUp() {
  std::vector<fs::path> folders;
  for (const fs::path folder : receipt_.claim_folders()) {
    // If the output and its receipt were copied here, the folders still belong to the original.
    if (folder != ClaimFolderIn(folder.parent_path())) continue;
    ASSIGN_OR_RETURN(const std::vector<std::string> files, ClaimedFilesIn(folder));
    if (std::ranges::any_of(files,
                            [&](const auto& file) { return receipt_.Had(FileMark(file)); })) {
      doubt_ = FailedPrecondition(
          "a merge was stopped while deleting, and its output ", output_,
          " has since been moved or changed. If you still have that output's counts, remove ",
          folder, "; if not, move the files in it up one folder");
      return absl::OkStatus();
    }
    folders.push_back(folder);
  }
  // The killed merge may have died before its output reached the disk.
  if (!receipt_.empty()) RETURN_IF_ERROR(SyncToDisk(output_.parent_path()));
  for (const fs::path& folder : folders) RETURN_IF_ERROR(Settle(folder));
  return receipt_.Rewind();
}

fs::path Turn::ClaimFolderIn(const fs::path& parent) const { return ClaimFolder(parent, id_); }

int Turn::CreateClaimFolder(const fs::path& folder) const {
  if (mkdir(folder.c_str(), 0777) != 0) {
    const int error = errno;
    return error == EEXIST && IsFolderItself(folder) ? 0 : error;
  }
  if (symlink((output_ / "-").c_str(), (folder / kOwnerLink).c_str()) == 0) return 0;
  // Where there are no links, only a merge to the same output can settle the folder.
  return errno == EPERM || errno == EOPNOTSUPP ? 0 : errno;
}

absl::Status Turn::Settle(const fs::path& folder) {
  ASSIGN_OR_RETURN(const std::vector<std::string> files, ClaimedFilesIn(folder));
  for (const std::string& file : files) {
    if (!receipt_.Has(FileMark(file))) {
      ASSIGN_OR_RETURN(moved_back_.emplace_back(), PutBack(file));
    } else if (unlink(file.c_str()) != 0) {
      return InFile(file, SystemError(errno, "cannot delete"));
    }
  }
  unlink((folder / kOwnerLink).c_str());
  rmdir(folder.c_str());
  RemoveEmptyBatchOf(folder);
  return absl::OkStatus();
}

absl::StatusOr<std::string> PutBack(const fs::path& claimed) {
  const fs::path home = claimed.parent_path().parent_path();
  fs::path path = home / claimed.filename();
  // If a running merge has this name as its output, treat the name as taken.
  const absl::StatusOr<std::optional<NameLock>> lock = NameLock::Try(path);
  int error = lock.ok() && !*lock ? EEXIST : MoveUnlessTaken(claimed, path);
  const std::string stem = claimed.stem();
  const size_t tilde = stem.rfind('~');
  const bool has_number = tilde != std::string::npos && ParseNumber<int>(stem.substr(tilde + 1));
  const std::string start = has_number ? stem.substr(0, tilde) : stem;
  for (int number = 1; error == EEXIST; ++number) {
    path = home / Cat(start, "~", number, claimed.extension());
    error = MoveUnlessTaken(claimed, path);
  }
  if (error != 0) return InFile(claimed.native(), SystemError(error, "cannot move back"));
  return path.native();
}

absl::StatusOr<Settlement> SettleClaims(const MergeInputs& inputs, Turn* own) {
  Settlement settlement;
  ASSIGN_OR_RETURN(const std::vector<fs::path> folders, ListClaimFolders(inputs));
  for (const fs::path& folder : folders) {
    const bool is_own = own != nullptr && folder == own->ClaimFolderIn(folder.parent_path());
    RETURN_IF_ERROR(is_own ? own->Settle(folder) : SettleForeign(folder, settlement));
  }
  if (own != nullptr) settlement.moved_back[own->output()] = own->moved_back();
  return settlement;
}

}  // namespace perfkit::pgo
