// The part of a dialect that tells whose code the compiler was working on.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "model/source_item.h"
#include "parsers/events/labels.h"
#include "perfkit/model/summary.h"
#include "perfkit/parsers/profile.h"

namespace perfkit {

// The item that an event's argument names.
struct ItemMention {
  // One spelling for all, without hashes or generic arguments. Closures, constants in a body and
  // the like have the name of what is around them, and are not whole.
  std::string item;
  // Set when the argument is one instance: text that tells it from the others. It points into the
  // argument.
  std::string_view instance;
  bool is_whole = true;
};

// An instance of a function, or a call of one. Its texts point into an event's argument.
struct FunctionUse {
  std::string_view definition;
  std::string_view arguments;  // The generic ones.
  std::string_view body;       // Equal for instances that are of about the same size.
  std::string_view method;     // Equal for a trait's method and all that implement it.
  bool is_generic = false;
  bool is_compiled = false;  // Rather than only checked.
};

struct MacroSite {
  std::string name;  // "#[derive(Serialize)]"
  std::string location;

  std::string Label() const { return name + " at " + location; }
};

// Whose work it is, if it is done for many items at once. Inside another sort, the later one wins.
enum class SharedBy : uint8_t {
  kNobody,
  kDefinitions,   // The crate's own items.
  kInstances,     // The functions that this run instantiates.
  kWholeProgram,  // Other crates' too.
};

// An item of the crate that is being compiled.
struct Definition {
  std::string item;
  std::string trait;  // Of an impl, if the profile tells.
};

struct ItemName {
  std::string item;  // As in ItemMention. Empty if the key may mean several.
  std::string name;
  std::string location;
  std::optional<MacroSite> written_by;
};

using ItemNames = std::map<std::string, ItemName, std::less<>>;  // The keys are the dialect's.
using ModuleNames = std::set<std::string, std::less<>>;

struct ItemRules {
  // The events whose arguments tell more than an item.
  struct Labels {
    std::string_view collects_callees;  // For each instance, depth first.
    std::string_view resolves_call;     // Inside that, for each callee that is new.
    std::string_view lists_definition;  // For each own item, in the order of the expanded source.
    std::string_view checks_trait;
    std::string_view checks_impl;  // Inside that, for each of its impls.
    std::string_view expands_macro;
    std::string_view loads_crate;
  };

  std::string_view profiler_label;   // The profiler's own work, which is no item's.
  std::string_view query_kind;       // A profile has items if these events have arguments.
  std::string_view pass_kind;        // The back end's passes, which spell items in their own way.
  std::string_view pass_phase;       // All of them are this one phase.
  std::string_view estimated_phase;  // An item's share of the back end's other work.
  Labels labels;
  std::string_view how_to_record;  // Advice, for a profile that names no item.
  std::string_view how_to_record_macros;

  // What the events call the crate that is being compiled.
  absl::StatusOr<std::string> (*own_crate)(const Profile& profile, events::Labels& labels,
                                           const Monitor& monitor);
  std::optional<ItemMention> (*mention_in_event)(std::string_view argument,
                                                 std::string_view own_crate);
  std::optional<ItemMention> (*mention_in_pass)(std::string_view argument);
  std::optional<FunctionUse> (*function_in)(std::string_view argument);
  std::optional<MacroSite> (*macro_site)(std::span<const std::string_view> arguments);
  // For the events with this label, with all inside them that names no item.
  SharedBy (*shared_by)(std::string_view label, const Metadata& metadata);
  std::string_view (*crate_of)(std::string_view item);
  // Whether the events with this label mention a module.
  bool (*is_about_module)(std::string_view label);
  // Leaves one row with phases for each item, however its mentions spell it.
  void (*join_spellings)(std::vector<SummaryRow>& rows);
  // Each item's module, as a part of its label. `known` are those that events mentioned.
  std::vector<std::string_view> (*modules_of)(const std::vector<SummaryRow>& items,
                                              const ModuleNames& known);
  // Finds a crate's definitions in the outline of its source. One that is in doubt gets no name.
  ItemNames (*name_items)(const std::vector<Definition>& definitions,
                          const std::vector<SourceItem>& outline);
  // For an item in any spelling. Null if it has no name.
  const ItemName* (*find_name)(const ItemNames& names, std::string_view item);
};

}  // namespace perfkit
