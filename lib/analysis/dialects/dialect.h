// All that the analyses know of one compiler. They ask per file or per distinct string, and no
// compiler's label appears outside its dialect's folder.
#pragma once

#include <cstdint>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/status/statusor.h"
#include "parsers/events/labels.h"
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
  // Fills in `dependencies`, `costly_events` and `mode`.
  void (*read_command_line)(const Metadata& metadata, CrateRun& run);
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
};

// The item that an event's argument names.
struct ItemMention {
  // One spelling for all, without hashes or generic arguments. Closures, constants in a body and
  // the like have the name of what is around them.
  std::string item;
  // Set when the argument is one compiled instance of the item itself: text that tells it from the
  // other instances. It points into the argument.
  std::string_view instance;
};

using ModuleNames = std::set<std::string, std::less<>>;

// Which function or type the compiler was working on.
struct ItemRules {
  std::string_view profiler_label;  // The profiler's own work, which is no item's.
  std::string_view pass_kind;       // The back end's passes, which spell items in their own way.
  std::string_view pass_phase;      // All of them are this one phase.
  std::string_view how_to_record;   // Advice, for a profile that names no item.

  // What the events call the crate that is being compiled.
  absl::StatusOr<std::string> (*own_crate)(const Profile& profile, events::Labels& labels,
                                           const Monitor& monitor);
  std::optional<ItemMention> (*mention_in_event)(std::string_view argument,
                                                 std::string_view own_crate);
  std::optional<ItemMention> (*mention_in_pass)(std::string_view argument);
  // Whether the events with this label mention a module.
  bool (*is_about_module)(std::string_view label);
  // Leaves one row with phases for each item, however its mentions spell it.
  void (*join_spellings)(std::vector<SummaryRow>& rows);
  // Each item's module, as a part of its label. `known` are those that events mentioned.
  std::vector<std::string_view> (*modules_of)(const std::vector<SummaryRow>& items,
                                              const ModuleNames& known);
};

// What to tell users to do about a finding.
struct Advice {
  // A stage of the compiler that users can do something about, from this share of the work up.
  struct Stage {
    const char* name;
    bool (*holds)(const SummaryRow& row);
    double least_percent;
    const char* advice;
  };

  // The self time of these labels is threads waiting for one another, or the profiler.
  std::span<const std::string_view> not_work;
  std::span<const Stage> stages;
  const char* for_crate;
  const char* for_bottleneck;
  const char* for_several_versions;
  const char* for_module;
  const char* (*for_item)(const SummaryRow& item);
  const char* (*for_generic)(const SummaryRow& item);
};

struct Dialect {
  // The labels of the intervals that bound the sections. The front end is all that comes before.
  struct Landmarks {
    std::string_view backend_start;
    std::string_view backend_end;
    std::string_view linker;
  };

  std::string_view compiler;  // As in the event store, and the root of its call trees.
  std::span<const std::pair<std::string_view, EventKind>> kinds;  // Any other is kOther.
  Landmarks landmarks;
  // The labels of a schedule's tasks, in the order that assets/schedule.js explains them in.
  std::span<const std::string_view> schedule_stages;
  std::span<const std::string_view> counted_artifacts;  // The other artifacts' sizes are bytes.
  std::span<const std::string_view> sizes_of_code;      // The artifacts that a check leaves out.
  const CrateRules* crates;
  const ItemRules* items;
  const Advice* advice;
};

const Dialect& DialectOf(const Profile& profile);
const Dialect& DialectOf(const Summary& summary);

// Which crate a profile is of.
Crate CrateOf(const Profile& profile);

// These hold if they do in any dialect, since a diff's artifacts are known by their labels alone.
bool IsCountedInBytes(std::string_view artifact);
bool IsSizeOfCode(std::string_view artifact);

}  // namespace perfkit
