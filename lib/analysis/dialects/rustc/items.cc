// Rust's items and modules, as queries and LLVM name them.

#include <algorithm>
#include <array>
#include <map>

#include "analysis/dialects/rustc/dialect.h"
#include "analysis/dialects/rustc/mention.h"
#include "analysis/dialects/rustc/names.h"
#include "analysis/dialects/rustc/paths.h"
#include "model/build_terms.h"
#include "parsers/events/records.h"

namespace perfkit::rustc {
namespace {

constexpr std::string_view kLlvmPhase = "LLVM";

constexpr auto kPassesOverAllItems = std::to_array<std::string_view>(
    {"parse_crate", "macro_expand_crate", "AST_validation", "resolve_crate", "early_lint_checks",
     "hir_crate", "lint_checking", "generate_crate_metadata"});

// Without --crate-name, rustc names the crate after its file or an attribute. It only ever checks
// the types of its own items, so the first such event tells the name.
absl::StatusOr<std::string> OwnCrate(const Profile& profile, events::Labels& labels,
                                     const Monitor& monitor) {
  std::string name = profile.metadata() ? profile.metadata()->CrateName() : "";
  if (!name.empty()) return name;
  events::RecordCursor records(profile.store());
  events::StringReader strings(profile.store(), events::StringReader::kSequentialCache);
  for (uint64_t index = 0; name.empty() && index < profile.event_count(); ++index) {
    if (index % events::RecordCursor::kRecordsPerBlock == 0) RETURN_IF_ERROR(monitor.Check());
    ASSIGN_OR_RETURN(const events::Record record, records.Read(index));
    const events::EventName event = labels.Of(record.event_id);
    if (!event.has_arguments() || !labels.texts()[event.label()].starts_with("typeck")) continue;
    const auto arguments = strings.Arguments(record.event_id);
    RETURN_IF_ERROR(strings.status());
    if (!arguments.empty()) name = arguments[0].substr(0, arguments[0].find(':'));
  }
  return name;
}

bool IsAboutModule(std::string_view label) {
  return label == "lint_mod" || label == "hir_module_items" || label.starts_with("check_mod_");
}

SharedBy SharersOf(std::string_view label, const Metadata& metadata) {
  const auto has = [&](std::string_view text) {
    return metadata.cmd.find(text) != std::string::npos;
  };
  const bool links_whole_program =
      (has(" -C lto") || has(" -Clto")) && !has("lto=off") && !has("lto=no");
  if (links_whole_program && label.find("_lto") != std::string_view::npos)
    return SharedBy::kWholeProgram;
  const bool is_for_all_functions = label.starts_with("LLVM_") ||
                                    label.starts_with("codegen_module") ||
                                    label == "collect_and_partition_mono_items";
  if (is_for_all_functions) return SharedBy::kInstances;
  return std::ranges::count(kPassesOverAllItems, label) > 0 ? SharedBy::kDefinitions
                                                            : SharedBy::kNobody;
}

std::string_view CrateOfItem(std::string_view item) {
  const std::string_view path = HomePath(item);
  return path.substr(0, path.find(kSeparator));
}

bool IsOnlyInLlvm(const SummaryRow& row) {
  return IsItemLabel(row.label) && row.phases.size() == 1 && row.phases[0].name == kLlvmPhase;
}

// Leaves `other` without phases, which marks it for removal.
void Absorb(SummaryRow& kept, SummaryRow& other) {
  const uint64_t instances = std::max(kept.instance_count, other.instance_count);
  kept.Add(other);
  kept.instance_count = instances;
  other.phases.clear();
}

// Queries call a method "demo::{impl#3}::parse" and LLVM calls it "<demo::Parser>::parse", and the
// profile does not link the two. They are joined where a module has just one of each by that name.
void JoinMethods(std::vector<SummaryRow>& rows) {
  struct Spellings {
    std::vector<SummaryRow*> by_impl;
    std::vector<SummaryRow*> by_type;
  };
  std::map<std::pair<std::string_view, std::string_view>, Spellings> methods;
  for (SummaryRow& row : rows) {
    const std::vector<std::string_view> segments = Segments(row.label);
    if (segments.size() < 2 || row.instance_count == 0) continue;
    const std::string_view owner = segments[segments.size() - 2];
    Spellings& spellings = methods[{GuessModule(HomePath(row.label)), segments.back()}];
    if (owner.starts_with("{impl#")) {
      spellings.by_impl.push_back(&row);
    } else if (IsOnlyInLlvm(row) && (owner.starts_with('<') || IsCapitalised(owner))) {
      spellings.by_type.push_back(&row);
    }
  }
  for (const auto& [method, spellings] : methods) {
    if (spellings.by_impl.size() == 1 && spellings.by_type.size() == 1) {
      Absorb(*spellings.by_impl[0], *spellings.by_type[0]);
    }
  }
}

// LLVM knows a #[no_mangle] function by its bare name. That joins the one item which ends in it,
// and otherwise is a symbol from outside Rust.
void JoinUnmangled(std::vector<SummaryRow>& rows) {
  const auto is_unmangled = [](const SummaryRow& row) {
    return IsOnlyInLlvm(row) && IsIdentifier(row.label);
  };
  if (std::ranges::none_of(rows, is_unmangled)) return;
  SummaryRow& unattributed = *std::ranges::find(rows, kUnattributedLabel, &SummaryRow::label);
  std::multimap<std::string_view, SummaryRow*> by_last_segment;
  for (SummaryRow& row : rows) {
    const size_t last = row.label.rfind(kSeparator);
    if (last == std::string::npos || row.phases.empty() || IsOnlyInLlvm(row)) continue;
    by_last_segment.emplace(std::string_view(row.label).substr(last + kSeparator.size()), &row);
  }
  for (SummaryRow& row : rows) {
    if (!is_unmangled(row)) continue;
    Absorb(by_last_segment.count(row.label) == 1 ? *by_last_segment.find(row.label)->second
                                                 : unattributed,
           row);
  }
  unattributed.instance_count = 0;
}

class ModuleFinder {
 public:
  ModuleFinder(const std::vector<SummaryRow>& items, const ModuleNames& known) : modules_(&known) {
    for (const SummaryRow& row : items) {
      if (row.instance_count > 0) functions_.insert(row.label);
    }
  }

  std::string_view Of(std::string_view item) const {
    const std::string_view path = HomePath(item);
    if (path.empty()) return "core";  // A primitive type's own method.
    const std::string_view crate = path.substr(0, path.find(kSeparator));
    const auto first = modules_->lower_bound(crate);
    const bool is_known =
        first != modules_->end() && first->substr(0, first->find(kSeparator)) == crate;

    std::string_view module = is_known ? path : GuessModule(path);
    while (module != crate &&
           (is_known ? !modules_->contains(module) : functions_.contains(module))) {
      module = module.substr(0, std::max(module.rfind(kSeparator), crate.size()));
    }
    return module;
  }

 private:
  const ModuleNames* modules_;
  std::set<std::string_view> functions_;
};

void JoinSpellings(std::vector<SummaryRow>& rows) {
  JoinMethods(rows);
  JoinUnmangled(rows);
}

std::vector<std::string_view> ModulesOf(const std::vector<SummaryRow>& items,
                                        const ModuleNames& known) {
  const ModuleFinder finder(items, known);
  std::vector<std::string_view> modules;
  modules.reserve(items.size());
  for (const SummaryRow& item : items) modules.push_back(finder.Of(item.label));
  return modules;
}

}  // namespace

constexpr ItemRules kItems = {
    .profiler_label = "self_profile_alloc_query_strings",
    .query_kind = "Query",
    .pass_kind = "LLVM Pass",
    .pass_phase = kLlvmPhase,
    .estimated_phase = "LLVM (estimated)",
    .labels = {.collects_callees = "items_of_instance",
               .resolves_call = "resolve_instance_raw",
               .lists_definition = "opt_hir_owner_nodes",
               .checks_trait = "coherent_trait",
               .checks_impl = "orphan_check_impl",
               .expands_macro = "expand_proc_macro",
               .loads_crate = "metadata_register_crate"},
    .how_to_record =
        "record with `perfkit record --items`, or rustc's -Zself-profile-events=default,args",
    .how_to_record_macros =
        "record with `perfkit record`, or rustc's -Zself-profile-events=default,function-args",
    .own_crate = OwnCrate,
    .mention_in_event = MentionInQuery,
    .mention_in_pass = MentionInLlvmPass,
    .function_in = FunctionIn,
    .macro_site = MacroSiteOf,
    .shared_by = SharersOf,
    .crate_of = CrateOfItem,
    .is_about_module = IsAboutModule,
    .join_spellings = JoinSpellings,
    .modules_of = ModulesOf,
    .name_items = NameItems,
    .find_name = FindName,
};

}  // namespace perfkit::rustc
