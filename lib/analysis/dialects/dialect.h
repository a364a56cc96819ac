// All that the analyses know of one compiler. They ask per file or per distinct string, and no
// compiler's label appears outside its dialect's folder.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "analysis/dialects/advice.h"
#include "analysis/dialects/item_rules.h"
#include "analysis/dialects/subject_rules.h"
#include "analysis/events/timeline.h"
#include "perfkit/model/summary.h"
#include "perfkit/parsers/profile.h"

namespace perfkit {

// How an event counts in a summary's columns. The kinds of intervals come first.
enum class EventKind : uint8_t {
  kQueryOrActivity,
  kBlocked,
  kIncrementalLoad,
  kIncrementalHashing,
  kOther,
  kCacheHit,
  kCacheHitCount,
  kArtifactSize,
};

// What may explain a crate that is in one recording and not in the other.
enum class Lacking : uint8_t {
  kBase,    // The change added a dependency or a target.
  kChange,  // The change removed a dependency.
  kRepeat,  // Nothing: they are runs of one build.
};

// What the parts of a build are. `file` is the name of a profile or of a saved summary.
struct CrateRules {
  // Fills in `crate` and `package`.
  CrateRun (*identify)(std::string_view file, const std::optional<Metadata>& metadata);
  // Fills in `dependencies`, `costly_events`, `mode` and `is_own`.
  void (*read_command_line)(const Metadata& metadata, CrateRun& run);
  // The file that a run's source starts in. Empty when unknown.
  std::string (*main_source)(const Metadata& metadata);
  // Whether a user's word for a crate or package, such as "serde-json", means this run.
  bool (*is_called)(const CrateRun& run, std::string_view name);
  // Equal for repeated runs of the compiler on one crate, and different within one build.
  std::string (*repetition_key)(std::string_view file, const std::optional<Metadata>& metadata,
                                std::optional<uint64_t> event_count);
  // Orders the compilations of one crate in a build, the same way in every build.
  std::string (*variant_key)(const Metadata& metadata);
  // Whether an item or module is defined in this crate, and not merely instantiated there.
  bool (*defines)(const Crate& crate, std::string_view item);
  // For each run, whether the names of its items may be another's too, and so need its label.
  std::vector<bool> (*ambiguous_runs)(const std::vector<CrateRun>& runs);
  // The labels of the crates of `other` that `recording` should hold too, and does not. Those that
  // `removed` names, and what only they needed, are not among them.
  std::vector<std::string> (*missing_crates)(const Summary& recording, Lacking role,
                                             const Summary& other,
                                             const std::vector<std::string>& removed);
  // CrateRun::costly_events joined by commas, as far as a summary's rows alone show them.
  std::optional<std::string> (*costly_events_in_rows)(const Summary& summary);
  bool (*reached_its_end)(const CrateRun& run);
};

struct Dialect {
  // The labels of the intervals that bound the sections. The front end is all that comes before.
  struct Landmarks {
    std::string_view backend_start;
    std::string_view backend_end;
    std::string_view linker;
  };

  struct SectionLabel {
    std::string_view section;
    std::string_view label;
  };

  std::string_view compiler;            // As in the event store, and the root of its call trees.
  std::string_view unit_name;           // What one run compiles.
  std::span<const Grouping> groupings;  // Beside those by label, crate and thread.
  std::span<const std::pair<std::string_view, EventKind>> kinds;  // Any other is kOther.
  // A section is the time of one label's events, or else lies between landmarks.
  std::span<const SectionLabel> section_labels;
  Landmarks landmarks;
  double time_per_event = 0;  // About what recording one costs the compiler, in nanoseconds.
  // The self time of these labels is threads waiting for one another.
  std::span<const std::string_view> waiting_labels;
  // The labels of a schedule's tasks, in the order that assets/schedule.js explains them in.
  std::span<const std::string_view> schedule_stages;
  std::span<const std::string_view> counted_artifacts;  // The other artifacts' sizes are bytes.
  std::span<const std::string_view> sizes_of_code;      // The artifacts that a check leaves out.
  const CrateRules* crates;
  // One of these two is set.
  const ItemRules* items;
  const SubjectRules* subjects;
  // Offers each change that may speed a build up.
  void (*advise)(const BuildEvidence& evidence, const Propose& propose);

  bool Has(Grouping grouping) const;
  bool IsWaiting(std::string_view label) const;
};

// A compiler without a dialect gets rustc's.
const Dialect& DialectOf(std::string_view compiler);
const Dialect& DialectOf(const Profile& profile);
const Dialect& DialectOf(const Summary& summary);
const Dialect& DialectOf(const RecordedBuild& build);

// A compiler that reaches its end has named all that it can, so what is unknown then is no sign of
// a failure. This takes the warning out of such a profile's timeline.
void ExcuseUnknownLabels(const Profile& profile, events::Labels& labels, Timeline& timeline);

// Which crate a profile is of.
Crate CrateOf(const Profile& profile);

// These hold if they do in any dialect, since a diff's artifacts are known by their labels alone.
bool IsCountedInBytes(std::string_view artifact);
bool IsSizeOfCode(std::string_view artifact);

}  // namespace perfkit
