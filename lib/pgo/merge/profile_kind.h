// What differs between merging LLVM's profiles and BOLT's.
#pragma once

#include "absl/status/status.h"
#include "perfkit/base/sink.h"
#include "perfkit/pgo/merge.h"
#include "pgo/merge/input_set.h"

namespace perfkit::pgo {

struct ProfileKind {
  // Writes the merged profile, and fills in the result's `folded_count`, `tool` and `diagnostics`.
  absl::Status (*merge)(InputSet& inputs, const MergeOptions& options, Sink& output,
                        MergeResult& result);
  // Writes the sum of the inputs in their own format, and rejects every one that is not in it.
  absl::Status (*fold)(InputSet& inputs, Sink& output);
};

extern const ProfileKind kLlvmProfiles;
extern const ProfileKind kBoltProfiles;

// The error for a merge whose result would be all zeros.
absl::Status NoCounts();

// As MergePgoProfiles and MergeBoltProfiles.
absl::StatusOr<MergeResult> MergeToFile(const ProfileKind& kind, const MergeInputs& inputs,
                                        const std::filesystem::path& output,
                                        const MergeOptions& options);

}  // namespace perfkit::pgo
