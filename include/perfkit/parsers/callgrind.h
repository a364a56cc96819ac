// Reading what Callgrind, Cachegrind and other profilers write in that format. None of this needs
// Valgrind.
#pragma once

#include <vector>

#include "absl/status/statusor.h"
#include "perfkit/base/read_options.h"
#include "perfkit/model/costs.h"
#include "perfkit/parsers/input.h"

namespace perfkit {

// A path names a file, a run's folder, or any folder whose top level holds such files. A file
// that is given directly may also be what WriteCostsJson wrote, and keeps its diagnostics.
using CostInput = Input;

// Streams the inputs, compressed or not, into one profile, and verifies each part's totals.
// Only Valgrind's own files must have totals.
//
// A file that is cut off or damaged is kDataLoss if it is the only one, or belongs to a run. Among
// others it is named and left out. `recover` keeps its whole parts, or if it has none, the lines
// before the damage.
absl::StatusOr<CostProfile> ReadCallgrind(const std::vector<CostInput>& inputs,
                                          const ReadOptions& options = {});

// Whether `input` starts as such a file does, compressed or not, or is a run's folder, or a folder
// with such a file at its top level. It reads only the start of each file.
bool IsCallgrindOutput(const CostInput& input, const ReadOptions& options = {});

}  // namespace perfkit
