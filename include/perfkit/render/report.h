// "Why is my build slow?" as one self-contained HTML page.
#pragma once

#include <cstddef>
#include <optional>
#include <string>

#include "absl/status/statusor.h"
#include "perfkit/base/monitor.h"
#include "perfkit/base/sink.h"
#include "perfkit/model/diagnostic.h"
#include "perfkit/parsers/profile_set.h"

namespace perfkit {

struct ReportOptions {
  std::string title;  // Plain text. Empty for a default.
  // Adds what changed since these profiles or saved summaries.
  std::optional<ProfileSet> base;
  size_t threads = 0;  // For several profiles. 0 means one per processor.
  Monitor monitor;
};

// The page leads with Explain's findings, and links each to the timeline, the tables and the flame
// graph behind it. It is about the set's latest recording. Long lists keep their costliest entries,
// so that it stays under 10 MB. Returns the diagnostics that it shows.
absl::StatusOr<Diagnostics> WriteReport(const ProfileSet& profiles, const ReportOptions& options,
                                        Sink& sink);

}  // namespace perfkit
