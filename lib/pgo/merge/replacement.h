// Replacing files by their sum, so that each run is held once whenever that is stopped.
#pragma once

#include <cstdint>
#include <functional>
#include <vector>

#include "absl/status/statusor.h"
#include "perfkit/base/sink.h"
#include "pgo/merge/claim.h"
#include "pgo/merge/input_files.h"
#include "pgo/merge/input_set.h"
#include "pgo/merge/turn.h"

namespace perfkit::pgo {

struct Replacement {
  std::vector<InputFile> files;         // To be summed and deleted.
  std::vector<InputFile> merged_files;  // To be deleted, since the output holds them already.
  std::vector<InputSet::Input> kept;    // To be summed only: the sources, and the output itself.
  std::vector<std::string> marks;       // For the receipt, besides those of the inputs.
  Undeletable undeletable = Undeletable::kMerge;
  ReadOptions read;
  // Writes the sum, and rejects each input that is not in it. Runs again if a file changes.
  std::function<absl::Status(InputSet&, Sink&)> sum;
};

struct Replaced {
  uint64_t deleted_count = 0;
  Diagnostics diagnostics;
};

// The sum becomes the turn's output.
absl::StatusOr<Replaced> Replace(Turn& turn, const Replacement& replacement);

}  // namespace perfkit::pgo
