// One run of a benchmark's command, timed or counted.
#pragma once

#include <filesystem>

#include "absl/status/status.h"
#include "pgo/pipeline/context/context.h"

namespace perfkit::pgo {

// Adds what the recipe measures to `run`. Valgrind's own results stay in `counts_folder`.
absl::Status MeasureCommand(Context& context, const Invocation& command,
                            const std::filesystem::path& counts_folder, BenchmarkRun& run);

// "wall 1.20 s, user 1.10 s, peak 3.00 MiB", or "1,234 instructions".
std::string InWords(const BenchmarkRun& run);

}  // namespace perfkit::pgo
