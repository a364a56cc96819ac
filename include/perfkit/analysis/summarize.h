// From a self-profile to its summary.
#pragma once

#include "absl/status/statusor.h"
#include "perfkit/base/monitor.h"
#include "perfkit/base/read_options.h"
#include "perfkit/base/source.h"
#include "perfkit/model/summary.h"
#include "perfkit/parsers/profile.h"

namespace perfkit {

struct SummarizeOptions {
  Monitor monitor;
};

// One pass over the events, in memory that does not grow with their number. For a sound profile
// the figures equal measureme's. An odd event is a diagnostic, never an error.
absl::StatusOr<Summary> Summarize(const Profile& profile, const SummarizeOptions& options = {});

// The summary of a self-profile or of a saved result, whichever `source` holds.
absl::StatusOr<Summary> LoadSummary(SharedSource source, const ReadOptions& options = {});

}  // namespace perfkit
