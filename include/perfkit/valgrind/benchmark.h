// What to count under Valgrind, and how.
#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <string>
#include <vector>

#include "absl/status/status.h"
#include "perfkit/process/invocation.h"

namespace perfkit {

enum class ValgrindTool : uint8_t {
  kCallgrind,
  kCachegrind,  // No calls, no names for regions, and fork and exec disturb its counts.
  kTracegrind,  // Only in CodSpeed's Valgrind. Its files are kept, and not read.
};

enum class ValgrindPreset : uint8_t {
  // Counts that repeat exactly, in an environment of fixed size.
  kRepeatable,
  // As CodSpeed's runner does it: marked regions, the whole environment with CodSpeed's variables,
  // and the flags in VALGRIND_FLAGS.
  kCodSpeed,
};

struct ValgrindBenchmark {
  // Exactly one of these two. Shell text may have many lines, and bash is counted with it. Except
  // under kCodSpeed, it fails as soon as any command or stage of a pipeline does.
  std::vector<std::string> arguments;
  std::string shell_text;

  std::filesystem::path working_directory;  // Empty for the caller's.

  // The caller's, usually Environment::ReadCurrent(). Under kRepeatable the benchmark gets only
  // PATH, LD_LIBRARY_PATH, VALGRIND_LIB and `passed_variables` from it.
  Environment environment;
  std::vector<std::string> passed_variables;
  Environment set_variables;                      // These override all others.
  std::vector<std::filesystem::path> extra_path;  // Put in front of PATH.

  std::string valgrind = "valgrind";  // A name on PATH, or a path.
  ValgrindTool tool = ValgrindTool::kCallgrind;
  ValgrindPreset preset = ValgrindPreset::kRepeatable;
  // Count only between the marks of regions.h, instead of the whole of every process.
  bool regions = false;
  bool simulate_caches = true;
  // Programs to run uncounted, as patterns with * and ? for their whole path.
  std::vector<std::string> skipped_children;
  std::vector<std::string> extra_flags;  // For Valgrind, after all others.

  // Changes the finished command, as an instrument that traces a database would. May be empty.
  std::function<absl::Status(Invocation&)> instrument;
};

}  // namespace perfkit
