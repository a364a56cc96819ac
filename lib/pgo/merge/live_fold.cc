#include "pgo/merge/live_fold.h"

#include <unistd.h>

#include "base/io/files.h"
#include "base/status.h"
#include "model/diagnostic_codes.h"
#include "pgo/merge/replacement.h"

namespace perfkit::pgo {

namespace fs = std::filesystem;

LiveFold::LiveFold(const ProfileKind& kind, fs::path folder, fs::path output, uint64_t above_bytes,
                   ReadOptions options)
    : kind_(&kind),
      folder_(std::move(folder)),
      output_(std::move(output)),
      above_bytes_(above_bytes),
      options_(std::move(options)) {
  options_.monitor = options_.monitor.Silent();
}

absl::StatusOr<LiveFold::Files> LiveFold::Candidates() const {
  Files files;
  if (!IsFolder(folder_)) return files;
  absl::StatusOr<InputFiles> listed = ListInputFiles({.paths = {folder_}}, output_);
  // Training may remove a folder just as it is listed.
  if (absl::IsNotFound(listed.status())) return files;
  RETURN_IF_ERROR(listed.status());
  for (InputFile& file : listed->files) {
    if (!file.links.empty() || (!IsFoldedFile(file.name) && !ProcessIdInName(file.name))) continue;
    const std::optional<FileStamp> stamp = FileStamp::Of(file.name);
    const auto refused = refused_.find(file.name);
    if (stamp && (refused == refused_.end() || refused->second != stamp)) {
      files.emplace(std::move(file.name), *stamp);
    }
  }
  return files;
}

absl::StatusOr<LiveFold::Files> LiveFold::Finished(const Files& candidates) {
  Files files;
  UseProbe probe;
  for (const auto& [path, stamp] : candidates) {
    const std::optional<int> process_id = IsFoldedFile(path) ? std::nullopt : ProcessIdInName(path);
    ASSIGN_OR_RETURN(const bool is_running, process_id ? probe.IsRunning(*process_id) : false);
    if (is_running || access(FolderOf(path).c_str(), W_OK) != 0) continue;
    const absl::StatusOr<FileUse> use = probe.Look(path);
    if (!use.ok() && !IsFaultOfInput(use.status())) return use.status();
    if (use.ok() && use->writer == Writer::kNone) files.emplace(path, use->stamp);
  }
  return files;
}

bool LiveFold::IsWorthFolding(const Files& files) const {
  uint64_t fresh_bytes = 0;
  for (const auto& [path, stamp] : files) fresh_bytes += IsFoldedFile(path) ? 0 : stamp.size;
  return files.size() > 1 && fresh_bytes > above_bytes_;
}

absl::Status LiveFold::Sweep() {
  ASSIGN_OR_RETURN(const Files candidates, Candidates());
  if (!IsWorthFolding(candidates)) return absl::OkStatus();
  ASSIGN_OR_RETURN(const Files finished, Finished(candidates));
  return IsWorthFolding(finished) ? Fold(finished) : absl::OkStatus();
}

absl::StatusOr<Turn> LiveFold::TurnAtNewSum() {
  while (true) {
    const fs::path batch = folder_ / Cat(kBatchPrefix, ++batch_number_);
    ASSIGN_OR_RETURN(std::optional<Turn> turn, Turn::Try(Cat(batch, kFoldedSuffix)));
    if (turn && turn->doubt().ok() && !Exists(batch) && !Exists(turn->output()) &&
        !Exists(turn->ClaimFolderIn(folder_)))
      return *std::move(turn);
  }
}

absl::Status LiveFold::Fold(const Files& files) {
  Replacement replacement{.undeletable = Undeletable::kLeaveOut, .read = options_};
  for (const auto& [path, stamp] : files) replacement.files.push_back({.name = path});
  uint64_t count = 0;
  uint64_t bytes = 0;
  replacement.sum = [&](InputSet& inputs, Sink& sum) -> absl::Status {
    RETURN_IF_ERROR(kind_->fold(inputs, sum));
    count = bytes = 0;
    for (size_t id = 0; id < inputs.size(); ++id) {
      if (inputs.is_rejected(id)) {
        refused_[inputs[id].name] = files.at(inputs[id].name);
      } else {
        ++count;
        bytes += inputs[id].size;
      }
    }
    return count > 1 ? absl::OkStatus() : FailedPrecondition("there is nothing to gain");
  };
  ASSIGN_OR_RETURN(Turn turn, TurnAtNewSum());
  const absl::StatusOr<Replaced> replaced = Replace(turn, replacement);
  // The files are then as they were, for the final merge to judge.
  if (absl::IsFailedPrecondition(replaced.status()) && IsFaultOfInput(replaced.status()))
    return absl::OkStatus();
  RETURN_IF_ERROR(replaced.status());
  if (const Diagnostic* stays = FindDiagnostic(replaced->diagnostics, "delete_failed")) {
    return FailedPrecondition(stays->message);
  }
  saved_files_ += count - 1;
  saved_bytes_ +=
      static_cast<int64_t>(bytes - FileStamp::Of(turn.output()).value_or(FileStamp()).size);
  return absl::OkStatus();
}

void LiveFold::Amend(MergeResult& result) const {
  result.file_count += saved_files_;
  result.folded_count += saved_files_;
  result.deleted_count += saved_files_;
  result.raw_bytes += static_cast<uint64_t>(saved_bytes_);
}

}  // namespace perfkit::pgo
