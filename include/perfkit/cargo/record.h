// Profiles every run of the compiler in a build, on a stable toolchain.
#pragma once

#include <filesystem>
#include <vector>

#include "absl/status/statusor.h"
#include "perfkit/model/diagnostic.h"
#include "perfkit/process/invocation.h"
#include "perfkit/process/process.h"

namespace perfkit {

struct RecordOptions {
  // Created if need be. Each profile goes to PACKAGE@VERSION inside it once the build has ended,
  // and never replaces another. Several calls may record into one folder at once. If the
  // latest fails, the folder says so, and gates refuse it.
  std::filesystem::path folder;
  // Also record item names and LLVM's passes, for grouping by item or module. That slows the
  // compiler, and makes profiles several times larger.
  bool items = false;
  // Where the build's output goes, its time-out and its monitor.
  ProcessOptions process;
};

struct Recording {
  ProcessOutcome outcome;                       // A build that fails is an outcome, not an error.
  std::vector<std::filesystem::path> profiles;  // Those that this call added.
  Diagnostics diagnostics;                      // Such as "nothing_rebuilt".
};

// `build` is rustc, cargo, or anything that runs cargo. Its flags and any compiler wrapper stay in
// force, and what it builds is fresh for the next ordinary build.
absl::StatusOr<Recording> RecordBuild(const Invocation& build, const RecordOptions& options);

}  // namespace perfkit
