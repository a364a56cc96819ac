#include "pgo/merge/claim.h"

#include <cerrno>
#include <cstdio>
#include <thread>
#include <utility>

#include "base/io/files.h"
#include "base/status.h"
#include "model/diagnostic_codes.h"

namespace perfkit::pgo {
namespace {

namespace fs = std::filesystem;

// How long a merge waits, for all its files together: for programs that may be about to close one,
// and for those that were queueing to update one when it was moved.
constexpr std::chrono::milliseconds kWaitForClose(250);
constexpr std::chrono::seconds kWaitForUpdates(5);

constexpr std::string_view kOpenForWriting = "a program has it open for writing";

// Under a name without %m, LLVM's runtime makes the file at the start and fills it at the end.
absl::StatusOr<bool> AwaitsItsProcess(const std::string& name, const FileUse& use,
                                      UseProbe& probe) {
  if (use.stamp.size > 0) return false;
  const std::optional<int> process_id = ProcessIdInName(name);
  return process_id ? probe.IsRunning(*process_id, "LLVM_PROFILE_FILE") : false;
}

// Locks a file before it is moved. Gives nothing if the file is the output of a merge that is
// running, or that was killed and still has inputs to delete.
absl::StatusOr<std::optional<NameLock>> LockAsFinished(const std::string& name) {
  while (true) {
    ASSIGN_OR_RETURN(std::optional<NameLock> lock, NameLock::Try(name));
    if (!lock || !Exists(Receipt::PathFor(name))) return lock;
    lock.reset();
    ASSIGN_OR_RETURN(std::optional<Turn> turn, Turn::Try(name));
    if (turn && turn->doubt().ok()) turn->receipt().Remove();
    if (Exists(Receipt::PathFor(name))) return std::nullopt;
  }
}

bool ForbidsDeleting(int error) {
  return error == EACCES || error == EPERM || error == EROFS || error == EBUSY || error == EISDIR;
}

}  // namespace

Claim::~Claim() {
  for (const std::string& folder : folders_) turn_->Settle(folder).IgnoreError();
}

absl::StatusOr<FileUse> Claim::LookUntil(const Entry& entry, Writer tolerated,
                                         Clock::time_point deadline, UseProbe& probe) const {
  while (true) {
    RETURN_IF_ERROR(monitor_.Check());
    ASSIGN_OR_RETURN(const FileUse use, probe.Look(entry.path));
    if (use.writer <= tolerated || Clock::now() > deadline) return use;
    std::this_thread::sleep_for(std::chrono::milliseconds(1));
  }
}

absl::Status Claim::Add(const std::vector<InputFile>& files, bool holds_already) {
  UseProbe probe;
  const Clock::time_point deadline = Clock::now() + kWaitForClose;
  std::vector<Entry*> restless;
  entries_.reserve(entries_.size() + files.size());
  for (const InputFile& file : files) {
    Entry& entry = entries_.emplace_back(Entry{.file = file,
                                               .path = file.name,
                                               .needs_reading = !holds_already,
                                               .is_merged = holds_already});
    if (file.is_behind_link()) entry.path = AbsolutePath(file.name).value_or(file.name);
    const absl::StatusOr<FileUse> use = LookUntil(entry, Writer::kLocking, deadline, probe);
    if (!use.ok()) {
      // Either another merge has moved the file away, or reading it will report the same error.
      if (!IsFaultOfInput(use.status())) return use.status();
      const bool is_dangling = file.is_behind_link() && !FileMark(file.name).empty();
      if (absl::IsNotFound(use.status()) && !is_dangling) RETURN_IF_ERROR(DropVanished(entry));
      entry.stamp = FileStamp::Of(entry.path);
      continue;
    }
    entry.stamp = use->stamp;
    ASSIGN_OR_RETURN(const bool is_unwritten, AwaitsItsProcess(file.name, *use, probe));
    if (is_unwritten || use->writer == Writer::kOpen) {
      RETURN_IF_ERROR(Drop(entry, is_unwritten ? "its process is still running" : kOpenForWriting));
    } else if (use->writer == Writer::kLocking || use->may_change_unseen) {
      restless.push_back(&entry);
    }
  }
  // These may change without a new stamp, so they are moved to a claim folder before they are read.
  return Take(restless).status();
}

std::vector<InputSet::Input> Claim::Inputs() const {
  std::vector<InputSet::Input> inputs;
  for (const Entry& entry : entries_) {
    if (entry.needs_reading && !entry.is_dropped)
      inputs.push_back({.name = entry.file.name, .path = entry.path});
  }
  return inputs;
}

absl::StatusOr<bool> Claim::Secure(const InputSet& read, bool has_sum) {
  std::vector<Entry*> wanted;
  bool has_change = false;
  size_t id = 0;
  for (Entry& entry : entries_) {
    if (entry.is_dropped) continue;
    bool was_away = false;
    if (entry.needs_reading) {
      const auto rejection = read.rejected().find(id++);
      entry.is_merged = rejection == read.rejected().end();
      was_away =
          !entry.is_merged && absl::IsNotFound(rejection->second) && entry.stamp && !entry.is_taken;
    }
    // What seemed to be damage may have been a write, or another merge that has put the file back.
    const bool is_suspect =
        was_away || ((!has_sum || !entry.is_merged) && FileStamp::Of(entry.path) != entry.stamp);
    if (entry.is_merged || is_suspect) wanted.push_back(&entry);
    has_change |= is_suspect;
  }
  if (!has_sum && !has_change) return true;
  ASSIGN_OR_RETURN(const bool is_as_read, Take(wanted));
  return is_as_read && !has_change;
}

absl::StatusOr<bool> Claim::Take(const std::vector<Entry*>& entries) {
  std::vector<bool> was_taken;
  for (Entry* entry : entries) {
    was_taken.push_back(std::exchange(entry->is_taken, true));
    if (!was_taken.back()) RETURN_IF_ERROR(Move(*entry));
  }
  UseProbe probe;
  const Clock::time_point deadline = Clock::now() + kWaitForUpdates;
  bool are_unchanged = true;
  for (size_t index = 0; index < entries.size(); ++index) {
    Entry& entry = *entries[index];
    if (!entry.is_dropped) {
      const absl::StatusOr<FileUse> use = LookUntil(entry, Writer::kNone, deadline, probe);
      if (!use.ok() && !IsFaultOfInput(use.status())) return use.status();
      if (!use.ok() || use->writer != Writer::kNone) {
        RETURN_IF_ERROR(Drop(entry, use.ok() ? kOpenForWriting : MessageOf(use.status())));
      } else if (use->stamp == entry.stamp || IsFolder(entry.path)) {
        continue;
      } else if (was_taken[index] || !entry.needs_reading) {
        RETURN_IF_ERROR(Drop(entry, "it keeps changing"));
      } else {
        entry.stamp = use->stamp;
      }
    }
    are_unchanged = false;
  }
  return are_unchanged;
}

absl::Status Claim::Move(Entry& entry) {
  const absl::StatusOr<std::optional<NameLock>> lock = LockAsFinished(entry.path);
  if (!lock.ok() && !IsFaultOfInput(lock.status())) return lock.status();
  if (lock.ok() && !*lock) return Drop(entry, "another merge is at work on it");
  RETURN_IF_ERROR(RemoveBatchHiddenBy(entry.file.name));
  for (const std::string& name : entry.file.Names()) {
    const fs::path folder = turn_->ClaimFolderIn(FolderOf(name));
    const std::string claimed = folder / fs::path(name).filename();
    int error = IsFolder(name) ? EISDIR : 0;
    if (error == 0 && !folders_.contains(folder)) {
      RETURN_IF_ERROR(turn_->receipt().AddClaimFolder(folder));
      error = turn_->CreateClaimFolder(folder);
      if (!ForbidsDeleting(error)) folders_.insert(folder);
    }
    if (error == 0 && std::rename(name.c_str(), claimed.c_str()) != 0) error = errno;
    if (error == ENOENT) return DropVanished(entry);
    if (error == 0) {
      entry.moved.push_back(claimed);
      if (name == entry.file.name && !entry.file.is_behind_link()) entry.path = claimed;
    } else if (ForbidsDeleting(error)) {
      entry.undeletable = InFile(name, SystemError(error, "cannot delete"));
      if (undeletable_ == Undeletable::kLeaveOut) return Drop(entry, "it cannot be deleted");
    } else {
      return InFile(name, SystemError(error, "cannot move"));
    }
  }
  return absl::OkStatus();
}

absl::Status Claim::Drop(Entry& entry, std::string_view reason) {
  diagnostics_.push_back(
      Diagnose("input_in_use", entry.file.name, " is neither merged nor deleted: ", reason));
  return Release(entry);
}

absl::Status Claim::DropVanished(Entry& entry) {
  // Another merge takes many files at once, and one warning will do.
  if (!std::exchange(has_lost_files_, true)) {
    diagnostics_.push_back(Diagnose(
        "input_in_use", "another merge or a program took inputs away meanwhile, starting with ",
        entry.file.name));
  }
  return Release(entry);
}

absl::Status Claim::Release(Entry& entry) {
  entry.is_dropped = true;
  for (const std::string& claimed : std::exchange(entry.moved, {}))
    RETURN_IF_ERROR(PutBack(claimed).status());
  return absl::OkStatus();
}

std::vector<std::string> Claim::Marks() const {
  std::vector<std::string> marks;
  marks.reserve(2 * entries_.size());
  for (const Entry& entry : entries_) {
    if (entry.is_dropped || !entry.is_merged) continue;
    if (entry.stamp) marks.push_back(FileMark(entry.file.name, *entry.stamp));
    if (entry.stamp && !entry.undeletable.ok())
      marks.push_back(UndeletedMark(entry.file.name, *entry.stamp));
    for (const std::string& name : entry.file.Names()) marks.push_back(PathMark(name));
    for (const std::string& claimed : entry.moved) {
      if (claimed != entry.path) marks.push_back(FileMark(claimed));
    }
  }
  return marks;
}

absl::StatusOr<uint64_t> Claim::Delete() {
  const auto warn = [&](const auto&... reason) {
    diagnostics_.push_back(
        Diagnose("delete_failed", reason..., "; it is merged, so do not merge it again"));
  };
  uint64_t count = 0;
  for (const Entry& entry : entries_) {
    if (entry.is_dropped || !entry.is_merged) continue;
    if (!entry.undeletable.ok()) {
      warn(entry.undeletable.message());
    } else if (!entry.file.is_behind_link() && FileStamp::Of(entry.path) != entry.stamp) {
      warn(entry.file.name, ": a writer that could not be seen has just added to it, so it stays");
    } else {
      ++count;
    }
  }
  for (const std::string& folder : std::exchange(folders_, {}))
    RETURN_IF_ERROR(turn_->Settle(folder));
  return count;
}

}  // namespace perfkit::pgo
