// Reads back what WriteCostsJson wrote, so that one file can be a baseline.
#pragma once

#include <optional>

#include "absl/status/statusor.h"
#include "parsers/callgrind/profile_builder.h"
#include "perfkit/base/read_options.h"
#include "perfkit/base/source.h"

namespace perfkit::callgrind {

// What a report holds besides its parts.
struct SavedReport {
  std::optional<RunRecord> run;
  Diagnostics diagnostics;
};

// Adds the parts of the decompressed `source` to `profile`, and verifies their totals.
absl::StatusOr<SavedReport> ReadSavedReport(const Source& source, const ReadOptions& options,
                                            ProfileBuilder& profile);

}  // namespace perfkit::callgrind
