// Why a build took as long as it did, what to change, and what that would save. docs/explain.md has
// the method, and how close its estimates come.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "perfkit/base/document.h"
#include "perfkit/base/monitor.h"
#include "perfkit/base/sink.h"
#include "perfkit/model/diagnostic.h"
#include "perfkit/parsers/profile_set.h"

namespace perfkit {

// A step that takes another time than it did.
struct WhatIf {
  // Reads "STEP=FACTOR".
  static absl::StatusOr<WhatIf> Parse(std::string_view text);

  std::string step;   // A step's name, or a crate's or package's for all its steps.
  double factor = 1;  // Multiplies its times: 0.5 is twice as fast. From 0 to a million.
};

// The first four describe another build to predict. A name that the build lacks is kNotFound.
struct ExplainOptions {
  size_t cores = 0;  // 0 means as many as the recording had.
  std::vector<WhatIf> what_if;
  std::vector<std::string> without;  // Packages that go, with all that only they need.
  std::vector<std::string> touch;    // Edited crates or files, so that only what needs them runs.
  size_t threads = 0;                // For reading the profiles. 0 means one per processor.
  Monitor monitor;
  // Predicts the whole build, with each fresh step as it last ran. Only ninja's log tells that.
  bool clean = false;
};

// Times are in nanoseconds.
struct Explanation {
  struct Step {
    std::string name;
    // "compile", "link", "build_script" for a script's run, or "command" for any other program.
    std::string kind;
    std::string package;  // In C and C++, the target.
    bool is_own = false;
    uint64_t start = 0;  // Since the build's.
    uint64_t wall_time = 0;
    uint64_t cpu_time = 0;
    uint64_t peak_memory_bytes = 0;         // 0 when unknown.
    std::optional<uint64_t> metadata_time;  // From its start until libraries could build on it.
    std::vector<std::string> needs;         // Those among `steps` that it waited for.
    std::vector<std::string> features;
    // Why it ran: "new", "source", "dependency", "unwatched", "missing_input" or "other"; "fresh"
    // if it runs only in the predicted build. And the same in words, which are empty when it is
    // unknown.
    std::string cause;
    std::string reason;
    // How much later it could start before the critical path grows. Absent if the predicted build
    // does without it.
    std::optional<uint64_t> slack;
  };

  struct PathStep {
    std::string name;
    uint64_t time = 0;  // Until the next can start.
  };

  // Savings are estimates for a build without the profiler. Each is for that change alone, so they
  // do not add up.
  struct Finding {
    std::string code;  // For programs: a stable snake_case name, such as "unused_dependency".
    std::string subject;
    std::string location;  // "file:line", from the workspace's folder if it lies inside.
    uint64_t cpu_saving = 0;
    uint64_t wall_saving = 0;
    std::string problem;  // Completes the sentence that the subject starts.
    std::string advice;
  };

  // A package that the user asks for, with all that only it needs.
  struct Dependency {
    std::string name;      // With its version.
    std::string location;  // Of the first line that asks for it.
    std::vector<std::string> features;
    std::vector<std::string> pulls_in;  // The costliest first.
    uint64_t cpu_saving = 0;
    uint64_t wall_saving = 0;
  };

  // One of a C or C++ project's own, and the rebuild that an edit to it would cause.
  struct Header {
    std::string name;
    uint64_t files = 0;                 // The compilations that read it.
    uint64_t cpu_time = 0;              // With all that needs those, such as links.
    std::optional<uint64_t> wall_time;  // For the costliest hundred.
  };

  // The build that was recorded.
  std::string run_id;  // Empty unless `record` made it.
  std::vector<std::string> command;
  uint64_t wall_time = 0;
  uint64_t cpu_time = 0;
  bool is_cpu_time_estimated = false;
  size_t cores = 1;                 // Its jobs, or the machine's processors if those were fewer.
  bool has_items = false;           // Without them, no finding names a function or a generic.
  std::vector<Step> steps;          // Those that ran, by start.
  std::vector<std::string> fresh;   // The steps that they needed and that did not have to run.
  uint64_t replayed_wall_time = 0;  // What the method predicts for this very build.

  // The build that the options describe, which without any is the same.
  bool is_what_if = false;
  size_t predicted_cores = 1;
  uint64_t predicted_wall_time = 0;
  uint64_t predicted_cpu_time = 0;
  std::vector<PathStep> critical_path;
  std::vector<Finding> findings;         // Largest saving of wall time first, then of CPU time.
  std::vector<Dependency> dependencies;  // Largest saving of CPU time first.
  std::vector<Header> headers;           // Most CPU time first.

  Diagnostics diagnostics;
  std::string compiler = "rustc";  // Or "clang", which stands for any C or C++ compiler.

  // The recorded build's CPU time, of what its cores could have given. Nothing without any time.
  std::optional<double> PercentOfCoresUsed() const;
  uint64_t CriticalPathTime() const;
};

// Explains the latest build that the set holds. For profiles without a record of their build, the
// steps are inferred and a diagnostic says what is missing. They must count time.
absl::StatusOr<Explanation> Explain(const ProfileSet& profiles, const ExplainOptions& options = {});

// Shows the first `top` of each long list, or all for 0.
Document Describe(const Explanation& explanation, size_t top = 0);
absl::Status WriteExplanationJson(const Explanation& explanation, Sink& sink);

}  // namespace perfkit
