// Running the program that a merge is to train with.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "base/io/file_lock.h"
#include "perfkit/pgo/merge.h"
#include "pgo/merge/live_fold.h"

namespace perfkit::pgo {

// Keeps other trainings out of a folder, or with a `prefix` away from those files in it.
absl::StatusOr<NameLock> LockForTraining(const std::filesystem::path& folder,
                                         const std::string& prefix = "");

// Keep it until the profiles are merged.
struct Trained {
  std::vector<LiveFold> folds;
  std::vector<NameLock> locks;
};

absl::StatusOr<Trained> RunTraining(const ProfileKind& kind, const MergeInputs& inputs,
                                    const std::filesystem::path& output,
                                    const MergeTraining& training, const ReadOptions& read);

}  // namespace perfkit::pgo
