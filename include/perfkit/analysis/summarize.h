// From self-profiles to their summary.
#pragma once

#include <cstddef>
#include <functional>
#include <vector>

#include "absl/status/statusor.h"
#include "perfkit/base/monitor.h"
#include "perfkit/model/summary.h"
#include "perfkit/parsers/profile_set.h"

namespace perfkit {

struct SummarizeOptions {
  Grouping by = Grouping::kLabel;
  size_t threads = 0;  // For several profiles. 0 means one per processor.
  Monitor monitor;
  // For SummarizeRuns: no run spans two of the inputs that were added to the set. Each is one run,
  // or a folder of runs.
  bool separate_runs = false;
};

// The summary of one profile, or the sum of a set's. Memory does not grow with the number of
// events. For a sound profile the figures equal measureme's, and an odd event is a diagnostic.
// Grouping by item or module fails if no profile has recorded arguments.
absl::StatusOr<Summary> Summarize(const ProfileSet& profiles, const SummarizeOptions& options = {});

// One summary per run, for a set that holds each of its crates equally often: the earliest profile
// of each crate is the first run, and so on. Any other set is one run. A saved aggregate
// adds the runs that it was made of.
absl::StatusOr<std::vector<Summary>> SummarizeRuns(const ProfileSet& profiles,
                                                   const SummarizeOptions& options = {});

// What `separate_runs` does, for inputs that should not all be open at once, such as downloads.
// `open` gives each of `count` inputs in turn as a set, on the caller's thread.
absl::StatusOr<std::vector<Summary>> SummarizeSeparateRuns(
    size_t count, const std::function<ProfileSet(size_t index)>& open,
    const SummarizeOptions& options = {});

}  // namespace perfkit
