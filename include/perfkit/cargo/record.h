// Records a build on a stable toolchain: its steps, and a profile of each run of the compiler.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "perfkit/model/diagnostic.h"
#include "perfkit/process/invocation.h"
#include "perfkit/process/process.h"

namespace perfkit {

struct RecordOptions {
  // Created if need be. Once the build has ended, each of rustc's profiles goes to
  // PACKAGE@VERSION inside it, and each of clang's traces to its object's path. None replaces
  // another. Several calls may record into one folder at once. If the
  // latest fails, the folder says so, and gates refuse it.
  std::filesystem::path folder;
  // Also record item names and LLVM's passes, to find costly functions, generics and derives.
  // For clang, events down to 50 µs and where each template is defined.
  // That slows the compiler, and makes profiles several times larger.
  bool items = false;
  // Where the build's output goes, its time-out and its monitor.
  ProcessOptions process;
};

struct Recording {
  ProcessOutcome outcome;                       // A build that fails is an outcome, not an error.
  std::vector<std::filesystem::path> profiles;  // Those that this call added.
  Diagnostics diagnostics;                      // Such as "nothing_rebuilt".
  // What tells this build from the folder's others, and the file with its steps, times and edges.
  // Both are empty if nothing was built.
  std::string run_id;
  std::filesystem::path build_file;
};

// `build` is cargo, ninja, make, a compiler, or anything that runs one of those. Its flags and any
// compiler wrapper stay in force, and what it builds is fresh for the next ordinary build.
absl::StatusOr<Recording> RecordBuild(const Invocation& build, const RecordOptions& options);

}  // namespace perfkit
