#include "analysis/by_item.h"

#include <map>
#include <string>
#include <utility>

#include "analysis/items/blame.h"
#include "analysis/items/paths.h"
#include "base/status.h"
#include "model/summary_columns.h"

namespace perfkit {
namespace {

using items::HomePath;
using items::kSeparator;

bool IsItem(const SummaryRow& row) {
  return row.label != kUnattributedLabel && row.label != kProfilerLabel;
}

// Queries call a method "demo::{impl#3}::parse" and LLVM calls it "<demo::Parser>::parse", and the
// profile does not link the two. They are joined where a module has just one of each by that name.
void JoinMethodSpellings(std::vector<SummaryRow>& rows) {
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
    } else if (row.phases.size() == 1 && row.phases[0].name == "LLVM") {
      if (owner.starts_with('<') || items::IsCapitalised(owner)) spellings.by_type.push_back(&row);
    }
  }
  for (const auto& [method, spellings] : methods) {
    if (spellings.by_impl.size() != 1 || spellings.by_type.size() != 1) continue;
    SummaryRow& kept = *spellings.by_impl[0];
    SummaryRow& joined = *spellings.by_type[0];
    const uint64_t instances = std::max(kept.instance_count, joined.instance_count);
    kept.Add(joined);
    kept.instance_count = instances;
    joined.phases.clear();
  }
  std::erase_if(rows, [](const SummaryRow& row) { return row.phases.empty(); });
}

std::string_view ModuleOf(std::string_view item, const items::Blame& blame) {
  const std::string_view path = HomePath(item);
  if (path.empty()) return "core";  // A primitive type's own method.
  const std::string_view crate = path.substr(0, path.find(kSeparator));
  const auto known = blame.modules.lower_bound(crate);
  if (known == blame.modules.end() || known->substr(0, known->find(kSeparator)) != crate) {
    return items::GuessModule(path);
  }
  std::string_view module = path;
  while (module != crate && !blame.modules.contains(module)) {
    module = module.substr(0, std::max(module.rfind(kSeparator), crate.size()));
  }
  return module;
}

std::vector<SummaryRow> FoldIntoModules(const items::Blame& blame) {
  std::map<std::string_view, SummaryRow> modules;
  for (const SummaryRow& row : blame.rows) {
    modules[IsItem(row) ? ModuleOf(row.label, blame) : row.label].Add(row);
  }
  std::vector<SummaryRow> rows;
  for (auto& [name, row] : modules) {
    row.label = name;
    rows.push_back(std::move(row));
  }
  return rows;
}

}  // namespace

absl::Status RegroupByItem(const Profile& profile, const Monitor& monitor, Summary& summary) {
  std::string own_crate = profile.metadata() ? profile.metadata()->CrateName() : "";
  ASSIGN_OR_RETURN(items::Blame blame, items::BlameItems(profile, std::move(own_crate), monitor));
  JoinMethodSpellings(blame.rows);
  summary.rows =
      summary.grouping == Grouping::kModule ? FoldIntoModules(blame) : std::move(blame.rows);
  for (SummaryRow& row : summary.rows) KeepTopPhases(row);

  if (!blame.has_arguments) {
    summary.diagnostics.push_back(
        {.code = std::string(kNoArguments),
         .message = Cat(profile.name(),
                        " holds no item names; record with `perfkit record --items`, "
                        "or rustc's -Zself-profile-events=default,args")});
  }
  return absl::OkStatus();
}

}  // namespace perfkit
