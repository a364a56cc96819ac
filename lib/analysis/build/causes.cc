#include "analysis/build/causes.h"

#include <algorithm>
#include <utility>

#include "analysis/compare/ranking.h"
#include "base/text/text.h"
#include "model/build_terms.h"

namespace perfkit {
namespace {

constexpr size_t kMostCauses = 5;

// Either may be null.
struct RunPair {
  const CrateRun* base = nullptr;
  const CrateRun* change = nullptr;
};

// By the name that a diff gives them, which for a crate that was updated has both versions.
std::map<std::string, RunPair> PairsOf(const Summary& base, const Summary& change,
                                       const std::vector<BuildChanges::Part>& parts) {
  std::map<std::string, RunPair> pairs;
  for (const CrateRun& run : base.crates) pairs[run.label].base = &run;
  for (const CrateRun& run : change.crates) pairs[run.label].change = &run;
  std::multimap<Crate, const CrateRun*> gone;
  for (const auto& [name, pair] : pairs) {
    if (pair.change == nullptr) gone.emplace(WithoutVersion(pair.base->crate), pair.base);
  }
  for (const CrateRun& run : change.crates) {
    const auto old = gone.find(WithoutVersion(run.crate));
    if (old == gone.end() || pairs[run.label].base != nullptr) continue;
    const std::string name = UpdateLabel(old->second->crate, run.crate);
    if (std::ranges::none_of(parts, [&](auto& part) { return part.change.name == name; })) continue;
    pairs.erase(old->second->label);
    pairs.erase(run.label);
    pairs[name] = {old->second, &run};
  }
  return pairs;
}

// By label, each with the name that people write. Empty unless each side that has the run has its
// rows.
std::map<std::string, Change> RowChanges(const Breakdown& base, const Breakdown& change,
                                         const RunPair& pair) {
  std::map<std::string, Change> rows;
  for (const auto& [breakdown, run, side] :
       {std::tuple(&base, pair.base, &Change::base), {&change, pair.change, &Change::change}}) {
    if (run == nullptr) continue;
    const std::optional<Summary> summary = breakdown->Of(*run);
    if (!summary) return {};
    for (const SummaryRow& row : summary->rows) {
      if (!IsItemLabel(row.label)) continue;
      Change& entry = rows[row.label];
      entry.name = row.name.empty() ? row.label : row.name;
      entry.*side = row.self_time;
    }
  }
  return rows;
}

// A sum puts the crate behind a label that others may have too.
void AddShares(const std::map<std::string, Change>& own, const std::string& name,
               const std::string& label, std::vector<BuildChanges::Row>& rows) {
  const std::string suffix = Cat(" [", name, "]");
  for (BuildChanges::Row& row : rows) {
    const std::string& whole = row.change.name;
    const auto found =
        own.find(whole.ends_with(suffix) ? whole.substr(0, whole.size() - suffix.size()) : whole);
    if (found != own.end())
      row.parts.push_back({{name, found->second.base, found->second.change}, label});
  }
}

}  // namespace

void AddCauses(const ComparedSide& base, const ComparedSide& change, BuildChanges& changes) {
  const auto latest = [](const ComparedSide& side) -> const Summary& {
    return side.groups.at(Grouping::kLabel).runs.back();
  };
  for (const auto& [name, pair] : PairsOf(latest(base), latest(change), changes.parts)) {
    const std::string label = pair.change != nullptr ? pair.change->label : "";
    const auto part =
        std::ranges::find(changes.parts, name, [](auto& each) { return each.change.name; });
    if (part != changes.parts.end()) part->label = label;
    for (auto& [by, rows] : changes.rows) {
      auto own = RowChanges(base.groups.at(by).by_run, change.groups.at(by).by_run, pair);
      AddShares(own, name, label, rows);
      if (part == changes.parts.end()) continue;
      for (auto& [key, cause] : own) part->causes[by].push_back(std::move(cause));
      KeepLargest(part->causes[by], kMostCauses, std::identity());
    }
  }
  for (auto& [by, rows] : changes.rows) {
    for (BuildChanges::Row& row : rows) {
      KeepLargest(row.parts, kMostCauses, &BuildChanges::Part::change);
      const SummaryRow* now = change.groups.at(by).runs.back().Find(row.change.name);
      if (now != nullptr && !now->name.empty()) row.change.name = now->name;
    }
  }
}

}  // namespace perfkit
