// Valgrind's command line: first ask the machine, then build it without touching anything.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "perfkit/base/monitor.h"
#include "perfkit/model/diagnostic.h"
#include "perfkit/valgrind/benchmark.h"

namespace perfkit {

// All that the command depends on besides the benchmark.
struct ValgrindHost {
  std::filesystem::path valgrind;  // The program itself, past a distribution's wrapper script.
  std::string version;             // Such as "valgrind-3.19.0".
  bool has_tool = false;           // The benchmark's tool is installed,
  bool can_skip_objects = false;   // takes --obj-skip,
  bool can_start_late = false;     // and can wait for a marked region.

  std::string architecture;
  std::filesystem::path working_directory;  // The benchmark's, canonical.

  // Where the real interpreter is, if the benchmark uses a Python that is a script, as pyenv's is.
  std::filesystem::path python_folder;
  bool python_is_free_threaded = false;
  std::vector<std::filesystem::path> interpreter_objects;  // libpython and node, for kCodSpeed.
};

// Asks Valgrind about itself, and Python and node where they matter. kNotFound without Valgrind.
absl::StatusOr<ValgrindHost> InspectValgrindHost(const ValgrindBenchmark& benchmark,
                                                 const Monitor& monitor = {});

struct ValgrindCommand {
  Invocation invocation;               // Valgrind, its flags, and then the benchmark.
  std::vector<std::string> flags;      // Those flags that do not name the output folder.
  std::vector<std::string> benchmark;  // With its shell, if it has one.
  Diagnostics diagnostics;             // What was left out, since this Valgrind lacks it.
};

// A pure function. `output_folder` must be absolute. A tool or mode that `host` lacks is
// kFailedPrecondition.
absl::StatusOr<ValgrindCommand> BuildValgrindCommand(const ValgrindBenchmark& benchmark,
                                                     const ValgrindHost& host,
                                                     const std::filesystem::path& output_folder);

}  // namespace perfkit
