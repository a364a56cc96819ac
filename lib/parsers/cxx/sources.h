// Reads the text of a build's files, for what no compiler reports: an #include that a guard skips,
// the line of each, and who uses what.
#pragma once

#include "absl/status/status.h"
#include "model/recorded_build.h"
#include "perfkit/base/monitor.h"

namespace perfkit::cxx {

// Scans each file that is still there, and gives links and commands the line that asks for them.
absl::Status ScanSources(RecordedBuild& build, const Monitor& monitor);

}  // namespace perfkit::cxx
