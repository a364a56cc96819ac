#include "analysis/summary/by_item.h"

#include <algorithm>
#include <map>
#include <set>
#include <string>
#include <utility>

#include "analysis/dialects/rustc/paths.h"
#include "base/status.h"
#include "model/diagnostic_codes.h"
#include "model/summary_columns.h"

namespace perfkit {
namespace {

using items::HomePath;
using items::kSeparator;

bool IsItem(const SummaryRow& row) {
  return row.label != kUnattributedLabel && row.label != kProfilerLabel;
}

bool IsOnlyInLlvm(const SummaryRow& row) {
  return IsItem(row) && row.phases.size() == 1 && row.phases[0].name == items::kLlvmPhase;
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
    const std::vector<std::string_view> segments = items::Segments(row.label);
    if (segments.size() < 2 || row.instance_count == 0) continue;
    const std::string_view owner = segments[segments.size() - 2];
    Spellings& spellings = methods[{items::GuessModule(HomePath(row.label)), segments.back()}];
    if (owner.starts_with("{impl#")) {
      spellings.by_impl.push_back(&row);
    } else if (IsOnlyInLlvm(row) && (owner.starts_with('<') || items::IsCapitalised(owner))) {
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
    return IsOnlyInLlvm(row) && items::IsIdentifier(row.label);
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
  explicit ModuleFinder(const items::Blame& blame) : modules_(&blame.modules) {
    for (const SummaryRow& row : blame.rows) {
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

    std::string_view module = is_known ? path : items::GuessModule(path);
    while (module != crate &&
           (is_known ? !modules_->contains(module) : functions_.contains(module))) {
      module = module.substr(0, std::max(module.rfind(kSeparator), crate.size()));
    }
    return module;
  }

 private:
  const std::set<std::string, std::less<>>* modules_;
  std::set<std::string_view> functions_;
};

std::vector<SummaryRow> FoldIntoModules(const items::Blame& blame) {
  const ModuleFinder finder(blame);
  std::map<std::string_view, SummaryRow> modules;
  for (const SummaryRow& row : blame.rows) {
    modules[IsItem(row) ? finder.Of(row.label) : row.label].Add(row);
  }
  std::vector<SummaryRow> rows;
  for (auto& [name, row] : modules) {
    row.label = name;
    rows.push_back(std::move(row));
  }
  return rows;
}

}  // namespace

absl::StatusOr<items::Blame> BlameWholeItems(const Profile& profile, const Monitor& monitor) {
  std::string own_crate = profile.metadata() ? profile.metadata()->CrateName() : "";
  ASSIGN_OR_RETURN(items::Blame blame, items::BlameItems(profile, std::move(own_crate), monitor));
  JoinMethods(blame.rows);
  JoinUnmangled(blame.rows);
  std::erase_if(blame.rows, [](const SummaryRow& row) { return row.phases.empty(); });
  return blame;
}

void RegroupByItem(const items::Blame& blame, std::string_view profile_name, Summary& summary) {
  summary.rows = summary.grouping == Grouping::kModule ? FoldIntoModules(blame) : blame.rows;
  for (SummaryRow& row : summary.rows) KeepTopPhases(row);

  if (!blame.has_arguments) {
    summary.diagnostics.push_back(
        Diagnose("no_arguments", profile_name,
                 " holds no item names; record with `perfkit record --items`, "
                 "or rustc's -Zself-profile-events=default,args"));
  }
}

}  // namespace perfkit
