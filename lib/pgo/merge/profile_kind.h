// What differs between merging LLVM's profiles and BOLT's.
#pragma once

#include <cstdint>

#include "absl/status/status.h"
#include "model/profile_counts.h"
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

// Empty unless most of them have an unknown target.
Diagnostics UnknownTargetsWarning(const IndirectCalls& calls);

// Whether inputs may be deleted although the tool warned of them, and so may have left some out.
enum class OnToolWarning : uint8_t { kKeepInputs, kDeleteInputs };

// As MergePgoProfiles and MergeBoltProfiles.
absl::StatusOr<MergeResult> MergeToFile(const ProfileKind& kind, const MergeInputs& inputs,
                                        const std::filesystem::path& output,
                                        const MergeOptions& options,
                                        OnToolWarning on_warning = OnToolWarning::kKeepInputs);

}  // namespace perfkit::pgo
