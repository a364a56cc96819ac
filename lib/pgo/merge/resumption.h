// What a merge is to read, given what a killed one with the same output has done.
#pragma once

#include <filesystem>
#include <optional>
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

// What is to be added to the output of a merge that was stopped while deleting its inputs. Nothing
// if there is no such merge to finish: the turn's receipt is then empty.
absl::StatusOr<std::optional<MergeWork>> FindResumption(Turn& turn, const MergeInputs& inputs,
                                                        bool will_train);

}  // namespace perfkit::pgo
