// Decides from Valgrind's exit and its files whether a run can be believed. The exit alone cannot
// tell: a cut profile and a count of zero both come with 0, and Valgrind's own errors with 1.
#pragma once

#include "absl/status/statusor.h"
#include "perfkit/base/read_options.h"
#include "perfkit/model/costs.h"
#include "perfkit/process/process.h"
#include "perfkit/valgrind/benchmark.h"
#include "valgrind/file_keeper.h"

namespace perfkit::valgrind {

// The profile in `files`, with diagnostics for any cost that it is known to lack or count twice.
absl::StatusOr<CostProfile> JudgeRun(const ValgrindBenchmark& benchmark,
                                     const ProcessOutcome& outcome, const FileKeeper& files,
                                     const ReadOptions& options);

}  // namespace perfkit::valgrind
