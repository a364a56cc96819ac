#include "pgo/merge/training_run.h"

#include <set>

#include "base/io/files.h"
#include "base/status.h"
#include "pgo/merge/input_files.h"

namespace perfkit::pgo {

namespace fs = std::filesystem;

absl::StatusOr<NameLock> LockForTraining(const fs::path& folder, const std::string& prefix) {
  ASSIGN_OR_RETURN(std::optional<NameLock> lock,
                   NameLock::Try(folder / Cat(kTemporaryPrefix, "training-", prefix)));
  if (lock) return *std::move(lock);
  return InFile((prefix.empty() ? folder : folder / prefix).native(),
                FailedPrecondition("another training is writing its profiles here, and the two "
                                   "would mix; wait for it, or use another folder"));
}

absl::StatusOr<Trained> RunTraining(const ProfileKind& kind, const MergeInputs& inputs,
                                    const fs::path& output, const MergeTraining& training,
                                    const ReadOptions& read) {
  Trained trained;
  std::vector<fs::path> created;
  std::set<fs::path> folders;
  for (const fs::path& path : inputs.paths) {
    if (RealOutput(path) == RealOutput(output)) continue;
    if (!Exists(path)) RETURN_IF_ERROR(CreateFolders(created.emplace_back(path)));
    if (!IsFolder(path) || !folders.insert(AbsolutePath(path / ".").value_or(path)).second)
      continue;
    ASSIGN_OR_RETURN(NameLock lock, LockForTraining(path));
    trained.locks.push_back(std::move(lock));
    trained.folds.emplace_back(kind, path, output, training.fold_above_bytes, read);
  }
  for (const fs::path& prefix : std::set(inputs.prefixes.begin(), inputs.prefixes.end())) {
    if (!IsFolder(FolderOf(prefix))) continue;
    ASSIGN_OR_RETURN(NameLock lock, LockForTraining(FolderOf(prefix), prefix.filename()));
    trained.locks.push_back(std::move(lock));
  }
  ProcessOptions process = training.process;
  process.monitor = read.monitor.Silent();
  process.on_tick = [&] {
    for (LiveFold& fold : trained.folds) RETURN_IF_ERROR(fold.Sweep());
    return absl::OkStatus();
  };
  ASSIGN_OR_RETURN(const ProcessOutcome outcome, RunProcess(training.invocation, process));
  // A folder that training left empty was meant as a prefix. Only an empty one can be removed.
  for (std::error_code in_use; const fs::path& path : created) fs::remove(path, in_use);
  RETURN_IF_ERROR(CheckOutcome(outcome, training.invocation.arguments.front()));
  return trained;
}

}  // namespace perfkit::pgo
