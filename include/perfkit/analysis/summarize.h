// From self-profiles to their summary.
#pragma once

#include <cstddef>
#include <functional>
#include <string>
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
  // These narrow the summary to the user's own crates, and to those with these names or of these
  // packages. A name that no profile has is kNotFound.
  bool own = false;
  std::vector<std::string> crates;
};

// The summary of one profile, or the sum of a set's. Memory does not grow with the number of
// events. For a sound profile the figures equal measureme's, and an odd event is a diagnostic.
// Grouping by item, module, macro or generic fails if no profile has the arguments that it takes.
absl::StatusOr<Summary> Summarize(const ProfileSet& profiles, const SummarizeOptions& options = {});

// One summary per run. Where recorded builds repeat a crate, each of them is a run. Otherwise, if
// the set holds each of its crates equally often, the earliest profile of each is the first run,
// and so on. Any other set is one run. A saved aggregate adds the runs that it was made of.
absl::StatusOr<std::vector<Summary>> SummarizeRuns(const ProfileSet& profiles,
                                                   const SummarizeOptions& options = {});

// What `separate_runs` does, for inputs that should not all be open at once, such as downloads.
// `open` gives each of `count` inputs in turn as a set, on the caller's thread.
absl::StatusOr<std::vector<Summary>> SummarizeSeparateRuns(
    size_t count, const std::function<ProfileSet(size_t index)>& open,
    const SummarizeOptions& options = {});

}  // namespace perfkit
