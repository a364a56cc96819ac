// What a training profile holds, and whether it still fits. docs/pgo.md has the definitions.
#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "perfkit/analysis/result.h"
#include "perfkit/base/read_options.h"
#include "perfkit/parsers/input.h"
#include "perfkit/process/environment.h"

namespace perfkit {

struct InspectOptions {
  std::string llvm_profdata;  // Empty to pick one that fits.
  // For BOLT's profiles: the program, which tells how many functions there are. perf.data needs it.
  std::filesystem::path program;
  Environment environment;  // The tools'. Names are demangled if its PATH has c++filt.
  ReadOptions read;
};

struct ProfiledFunction {
  std::string name;  // Demangled. A static function of C or C++ follows its file and a semicolon.
  std::string symbol;
  uint64_t count = 0;  // The sum of its counters.
  double percent = 0;  // Of all the profile's counts.
};

struct ProfileOverview {
  uint64_t total_count = 0;
  std::vector<ProfiledFunction> functions;  // Those that ran, hottest first.
  // BOLT's profiles list only what ran, and tell no call through a pointer from another.
  std::optional<uint64_t> function_count;
  std::optional<double> functions_reached;  // In percent, as the next two.
  std::optional<double> counters_reached;
  std::optional<double> unknown_targets;  // Of the calls through a pointer, if there are any.
  Diagnostics diagnostics;
};

// The counts of a profile that the compiler would throw away for other code.
struct Staleness {
  struct Function : ProfiledFunction {
    bool is_gone = false;  // The code has no function of that name. Otherwise its branches differ.
  };

  double percent = 0;
  std::vector<Function> functions;  // Heaviest first, and none that never ran.
};

struct ProfileComparison {
  double overlap = 0;              // In percent, as `llvm-profdata overlap` has it for edges.
  std::optional<Staleness> stale;  // Of the base, for the change's code. Unknown for BOLT's.
  std::vector<GateResult> gates;
  Diagnostics diagnostics;
};

// A profile is a file or a folder that MergePgoProfiles or MergeBoltProfiles takes, other than
// GCC's. A bad file fails the call as it fails those.
absl::StatusOr<ProfileOverview> InspectProfile(const Input& profile,
                                               const InspectOptions& options = {});

// `max_stale` is a gate, in percent. It is kFailedPrecondition where the staleness is unknown.
absl::StatusOr<ProfileComparison> CompareProfiles(const Input& base, const Input& change,
                                                  const InspectOptions& options = {},
                                                  std::optional<double> max_stale = {});

// Both have "functions", with the first `top` or all for 0, and "facts".
Result ToResult(const Kept<ProfileOverview>& overview, size_t top = 0);
Result ToResult(const Kept<ProfileComparison>& comparison, size_t top = 0);

}  // namespace perfkit
