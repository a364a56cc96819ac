// What a merge is to read, given what a killed one with the same output has done.
#pragma once

#include <filesystem>
#include <vector>

#include "absl/status/statusor.h"
#include "perfkit/pgo/merge.h"
#include "pgo/merge/input_files.h"
#include "pgo/merge/turn.h"

namespace perfkit::pgo {

struct MergeWork {
  std::vector<InputFile> files;
  std::vector<SharedSource> sources;
  std::vector<InputFile> merged_files;  // In the output already, and still to be deleted.
};

// What is to be added to an output whose receipt is not empty.
absl::StatusOr<MergeWork> WorkLeft(Turn& turn, const MergeInputs& inputs);

// Keeps track of the files that killed merges had set aside, and that are now back. A shell's
// pattern has missed them, and they may have new names.
class Recovery {
 public:
  explicit Recovery(const std::filesystem::path& output)
      : output_(output.empty() ? output : RealOutput(output)) {}

  // As SettleClaims.
  absl::Status Settle(const MergeInputs& inputs, Turn* own);

  // With the files that were meant for this output.
  MergeInputs Complete(MergeInputs inputs) const;
  // Adds the warnings to a result, or to an error that they may explain.
  absl::StatusOr<MergeResult> Report(absl::StatusOr<MergeResult> result) const;

 private:
  std::filesystem::path output_;
  Settlement settled_;
};

}  // namespace perfkit::pgo
