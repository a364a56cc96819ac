// One build, as `record` keeps it beside its profiles or as ninja's own files tell it.
// docs/formats.md describes the file.
#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "model/source_file.h"
#include "model/source_item.h"
#include "perfkit/model/crate.h"

namespace perfkit {

// kCommand is any other program that ninja or make runs, such as a generator.
enum class StepKind : uint8_t { kCompile, kLink, kBuildScript, kCommand };
inline constexpr std::array<std::string_view, 4> kStepKindNames = {"compile", "link",
                                                                   "build_script", "command"};

// Why a step ran, or that it did not.
enum class Cause : uint8_t {
  kFresh,
  kNew,
  kSource,        // A file that it reads changed.
  kDependency,    // Nothing but a step that it needs ran.
  kUnwatched,     // A script that names no input runs after any change to its package.
  kMissingInput,  // A script that names a missing input runs every time.
  kOther,
};
inline constexpr std::array<std::string_view, 7> kCauseNames = {
    "fresh", "new", "source", "dependency", "unwatched", "missing_input", "other"};

// The line of one of the user's manifests that asks for a dependency.
struct DependencyLine {
  static constexpr uint64_t kFewMentions = 5;

  std::string name;  // As the code spells it.
  std::string location;
  // How often the package's source uses it, in how many files, and the first place.
  uint64_t mentions = 0;
  uint64_t files = 0;
  std::string first_mention;
  // What only the dependency's default features turn on: its features, and packages.
  std::vector<std::string> default_features;
  std::vector<std::string> default_packages;
  std::string features_location;     // The workspace's line, if this one inherits from that.
  bool has_uncounted_uses = false;   // As through a glob import.
  bool is_needed_elsewhere = false;  // By a target or platform that this build left out.

  // Few enough that the code could do without it.
  bool is_little_used() const { return mentions <= kFewMentions && !has_uncounted_uses; }

  bool operator==(const DependencyLine&) const = default;
};

struct RecordedStep {
  struct Need {
    size_t step = 0;             // An earlier one.
    bool is_early = false;       // It waits for that step's `release`, and not for its end.
    std::optional<size_t> line;  // In RecordedBuild::lines.
    bool is_order_only = false;  // That step's running is no reason for this one to run.

    bool operator==(const Need&) const = default;
  };

  // The last two tell the profile from others after it was renamed or compressed. In ninja's
  // folder they are 0, and the file is named as the set names it.
  struct ProfileName {
    std::string file;  // Relative to the recording's folder.
    uint64_t start_time = 0;
    uint64_t process_id = 0;

    bool operator==(const ProfileName&) const = default;
  };

  std::string name;  // Unlike any other of the build.
  StepKind kind = StepKind::kCompile;
  Crate crate;
  std::string package;
  bool is_own = false;
  bool is_requested = false;  // The command names its package, so it runs even if nothing needs it.
  std::string location;       // Where its source starts.
  std::vector<Need> needs;
  uint64_t round = 0;  // A command that runs the build tool again starts the next.

  Cause cause = Cause::kNew;
  std::string reason;           // The cause in words.
  std::string changed;          // The file that kSource or kMissingInput is about.
  bool had_cold_cache = false;  // It compiled all again, which it would not have unrecorded.
  bool was_cached = false;      // A compiler cache answered, so no compiler ran.

  // In nanoseconds. `start` counts from the build's, and `release` from the step's. A fresh step
  // has the times of its last run, if those are known.
  uint64_t start = 0;
  uint64_t wall_time = 0;
  uint64_t cpu_time = 0;
  std::optional<uint64_t> release;
  bool is_cpu_time_estimated = false;
  uint64_t peak_memory_bytes = 0;

  std::vector<std::string> features;
  std::map<std::string, std::string> settings;  // The compiler's, in its own words.
  std::vector<std::string> programs;            // Those that it was seen to run, sorted.
  std::optional<ProfileName> profile;
  std::vector<SourceItem> outline;  // Of an own crate that was recorded with items.

  // Of a C or C++ compilation. The files are RecordedBuild's, and the headers are sorted.
  std::string directory;
  std::optional<uint32_t> source;
  std::vector<uint32_t> headers;

  bool is_fresh() const { return cause == Cause::kFresh; }
  uint64_t end() const { return start + wall_time; }

  bool operator==(const RecordedStep&) const = default;
};

struct RecordedBuild {
  // Replaying takes memory with the square of the steps.
  static constexpr size_t kMostSteps = 50'000;

  std::string run_id;  // Empty unless `record` made it.
  std::string tool;    // "cargo", "ninja", "make", or "the command" for a script.
  std::vector<std::string> command;
  uint64_t start_time = 0;  // Nanoseconds since the Unix epoch.
  uint64_t wall_time = 0;
  uint64_t cpu_time = 0;  // Of the whole command.
  uint64_t jobs = 1;
  uint64_t processors = 1;
  std::string machine;    // Empty when unknown, as the next.
  std::string toolchain;  // The compiler's version, in its own words.
  std::vector<RecordedStep> steps;
  std::vector<DependencyLine> lines;
  std::string root;  // The folder of a C or C++ project.
  std::vector<SourceFile> files;
  std::string folder;  // In which its file lies. That does not hold this.

  bool is_cargos() const { return tool == "cargo"; }

  // rustc links in the same run, which is then two steps in a row.
  bool ContinuesRun(size_t step) const {
    return is_cargos() && step < steps.size() && steps[step].kind == StepKind::kLink;
  }

  bool operator==(const RecordedBuild&) const = default;
};

// Of stretches from a start to an end, and of the steps that ran. At least 1.
uint64_t MostAtOnce(const std::vector<std::pair<uint64_t, uint64_t>>& stretches);
uint64_t MostAtOnce(const std::vector<RecordedStep>& steps);

}  // namespace perfkit
