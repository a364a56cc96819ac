// Where a compiler's time went. docs/columns.md defines each figure.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "perfkit/model/crate.h"
#include "perfkit/model/diagnostic.h"
#include "perfkit/model/metadata.h"
#include "perfkit/model/unit.h"

namespace perfkit {

// What a summary's rows are. However they are grouped, their self times have the same sum.
enum class Grouping : uint8_t {
  kLabel,   // The compiler's queries and activities.
  kItem,    // The functions, impls and types that it worked on. rustc's need recorded arguments.
  kModule,  // Those items' modules, or in C++ their classes and namespaces.
  kCrate,
  kThread,
  kMacro,    // Each use of a procedural macro. With recorded items, also the code that it writes.
  kGeneric,  // Generic functions, with the code that they pull in. Needs recorded items.
  // The rest are for clang alone. By header or template, `time` and `invocation_count` take in
  // every event, also one inside another.
  kHeader,
  kTemplate,  // Each instantiation.
  kFile,      // What kCrate is, by the name that fits.
};

// "label", "item", "module", "crate", "thread", "macro", "generic", "header", "template" or "file".
std::string_view NameOf(Grouping grouping);

// In a grouping by a part of the code: the rows for work that no other row accounts for, for the
// profiler's own cost, and for threads that wait for one another.
inline constexpr std::string_view kUnattributedLabel = "<unattributed>";
inline constexpr std::string_view kProfilerLabel = "<profiler>";
inline constexpr std::string_view kWaitingLabel = "<waiting>";

// Every "time" in this header is in the summary's unit, which need not be a time.
struct Phase {
  std::string name;  // The query or activity that worked on an item, or a stage such as "LLVM".
  uint64_t self_time = 0;

  bool operator==(const Phase&) const = default;
};

struct SummaryRow {
  std::string label;
  uint64_t time = 0;       // With children. Recursion counts more than once.
  uint64_t self_time = 0;  // Without children.
  uint64_t number_of_cache_misses = 0;
  uint64_t number_of_cache_hits = 0;
  uint64_t invocation_count = 0;
  uint64_t blocked_time = 0;
  uint64_t incremental_load_time = 0;
  uint64_t incremental_hashing_time = 0;

  // Only in a grouping by a part of the code, which is any but label, crate, file and thread.
  uint64_t instance_count = 0;  // Distinct instances that were compiled, summed over crates.
  std::vector<Phase> phases;    // The few that cost most, largest first.

  uint64_t waiting_time = 0;    // The part of `self_time` in which a thread did no work.
  uint64_t cpu_time = 0;        // The rest of it, scaled to the compiler's measured CPU time.
  uint64_t estimated_time = 0;  // The part that is its share of work on many items at once.
  // For a macro, and for the user's own items: as people write it, and "file:line". Else empty.
  std::string name;
  std::string location;

  // Adds each of `other`'s figures to this row's.
  void Add(const SummaryRow& other);

  // Compares what was counted, up to `phases`, and not what follows from that.
  bool operator==(const SummaryRow& other) const;
};

struct ArtifactSize {
  std::string label;
  uint64_t value = 0;  // Bytes, or a count for estimates such as "cgu_instructions".

  bool operator==(const ArtifactSize&) const = default;
};

struct Section {
  std::string name;  // "Frontend", "Backend" or "Linker".
  uint64_t value = 0;

  bool operator==(const Section&) const = default;
};

// One profile among those that a summary covers. For clang, the crate is a source file, and its
// package is the target that it belongs to.
struct CrateRun {
  Crate crate;
  std::string label;        // The crate's, with " #2" and so on if that is taken.
  uint64_t start_time = 0;  // Nanoseconds since the Unix epoch, or 0 when unknown.
  uint64_t wall_time = 0;   // 0 when unknown.
  uint64_t total_time = 0;
  uint64_t self_time = 0;
  std::vector<Section> sections;
  std::vector<std::string> dependencies;  // The crates that its command line names, sorted.
  // Those of the recorded kinds of event that slow the compiler, such as "args" and "llvm". Unknown
  // in a saved result that has no command line for the crate.
  std::optional<std::vector<std::string>> costly_events;
  std::string mode;       // "check", or such as "opt-level=3". Empty when unknown.
  std::string package;    // With "_" for "-". Empty when unknown, or the same as the crate's name.
  uint64_t cpu_time = 0;  // With its linker's.
  bool is_own = false;    // Of the user's workspace, or another package that cargo finds by path.
  std::string run_id;     // Of the build that it was recorded in. Empty when unknown.

  bool operator==(const CrateRun&) const = default;
};

// Of one profile, or the sum of several.
struct Summary {
  Unit unit;
  Grouping grouping = Grouping::kLabel;
  std::vector<SummaryRow> rows;              // Largest self time first, then by label.
  std::optional<SummaryRow> remainder;       // The sum of any rows that KeepTopRows left out.
  std::vector<ArtifactSize> artifact_sizes;  // By label.
  std::vector<Section> sections;             // Those that the run went through, in that order.
  // Each thread's span from first start to last end, summed over the threads.
  uint64_t total_time = 0;
  // From the first start to the last end on any thread; for several profiles, the time in which any
  // was running. Unknown in measureme's saved results, and for a counter that is not a clock.
  std::optional<uint64_t> wall_time;
  std::optional<uint64_t> event_count;  // Unknown in measureme's saved results.
  std::optional<Metadata> metadata;     // Absent for several profiles.
  std::vector<CrateRun> crates;  // In the order of the set. Empty in measureme's saved results.
  Diagnostics diagnostics;
  // The rows' CPU time and that of `outside_compiler`. Unknown for a counter that is not a clock,
  // and in older saved results. It is an estimate where `record` did not measure every run.
  std::optional<uint64_t> cpu_time;
  bool is_cpu_time_estimated = false;
  // The CPU time of what left no profile in a recorded build, such as build scripts and cargo.
  std::vector<Section> outside_compiler;
  // By macro: the CPU time of each macro's uses together, or else their self time. Largest first.
  std::vector<Section> macros;
  std::string compiler = "rustc";  // Or "clang".

  // Null when no row has that label.
  const SummaryRow* Find(std::string_view label) const;

  // The sum of all rows and the remainder, labelled "Totals".
  SummaryRow Totals() const;
};

}  // namespace perfkit
