#include "perfkit/analysis/diff.h"

#include <algorithm>
#include <map>
#include <utility>

#include "analysis/compare/aggregate.h"
#include "analysis/compare/build_comparability.h"
#include "analysis/compare/ranking.h"
#include "analysis/compare/statistics.h"
#include "analysis/events/each_member.h"
#include "analysis/summary/presenting.h"
#include "base/containers.h"
#include "base/text/string_pool.h"
#include "model/build_terms.h"
#include "model/percent.h"

namespace perfkit {
namespace {

// The entries with one name on the two sides. Either may be null.
template <typename Item>
struct Pair {
  std::string name;
  const Item* base = nullptr;
  const Item* change = nullptr;
};

// In order of first appearance.
template <typename Item, typename NameOfItem>
std::vector<Pair<Item>> PairUp(const std::vector<Item>& base, const std::vector<Item>& change,
                               const NameOfItem& name_of) {
  StringPool names;
  std::vector<Pair<Item>> pairs;
  const auto pair_of = [&](const Item& item) -> Pair<Item>& {
    const uint32_t number = names.Intern(std::invoke(name_of, item));
    if (number == pairs.size()) pairs.push_back({.name = names[number]});
    return pairs[number];
  };
  for (const Item& item : base) pair_of(item).base = &item;
  for (const Item& item : change) pair_of(item).change = &item;
  return pairs;
}

// Gives a crate that was merely updated one label on both sides.
void LabelUpdates(Aggregate& base, Aggregate& change) {
  using Sides = std::pair<std::vector<const Aggregate::CrateSample*>,
                          std::vector<const Aggregate::CrateSample*>>;
  std::map<Crate, Sides> unpaired;
  for (const auto& pair : PairUp(base.crates, change.crates, &Aggregate::CrateSample::label)) {
    if (pair.base != nullptr && pair.change != nullptr) continue;
    const auto* lone = pair.base != nullptr ? pair.base : pair.change;
    Sides& sides = unpaired[WithoutVersion(lone->crate)];
    (pair.base != nullptr ? sides.first : sides.second).push_back(lone);
  }

  std::map<std::string, std::string> new_labels;
  for (const auto& [crate, sides] : unpaired) {
    if (sides.first.size() != 1 || sides.second.size() != 1) continue;
    new_labels[sides.first[0]->label] = new_labels[sides.second[0]->label] =
        UpdateLabel(sides.first[0]->crate, sides.second[0]->crate);
  }
  const auto relabel = [&](std::string& label) {
    if (const auto found = new_labels.find(label); found != new_labels.end()) label = found->second;
  };
  for (Aggregate* side : {&base, &change}) {
    for (Aggregate::CrateSample& crate : side->crates) relabel(crate.label);
    if (!IsByRun(side->grouping)) continue;
    for (Aggregate::Row& row : side->rows) relabel(row.median.label);
  }
}

class Comparer {
 public:
  Comparer(const Aggregate& base, const Aggregate& change, const DiffOptions& options)
      : base_(&base), change_(&change), options_(&options) {}

  SummaryDiff Compare() const {
    SummaryDiff diff{
        .unit = base_->unit,
        .grouping = base_->grouping,
        .base_runs = base_->run_count,
        .change_runs = change_->run_count,
        .rows = Rows(),
        .total_time = Between(TotalTimeName(base_->unit), &base_->total_time, &change_->total_time),
        .artifact_sizes = Between(base_->artifact_sizes, change_->artifact_sizes),
        .crates = Crates(),
        .diagnostics = base_->diagnostics,
        .is_by_cpu_time = by_cpu_time_};
    if (base_->wall_time && change_->wall_time) {
      diff.wall_time = Between("Wall time", &*base_->wall_time, &*change_->wall_time);
    }
    if (base_->cpu_time && change_->cpu_time)
      diff.cpu_time = Between("CPU time", &*base_->cpu_time, &*change_->cpu_time);
    if (base_->sections && change_->sections)
      diff.sections = Between(*base_->sections, *change_->sections);
    std::erase_if(diff.artifact_sizes, [&](const Change& size) { return IsExcluded(size.name); });
    std::ranges::stable_sort(diff.artifact_sizes, std::greater(), &Change::Difference);
    Append(diff.diagnostics, change_->diagnostics);
    FoldRemainder(diff);
    return diff;
  }

 private:
  Change Between(std::string name, const Sample* base, const Sample* change) const {
    Change result{.name = std::move(name)};
    if (base != nullptr) result.base = base->median;
    if (change != nullptr) result.change = change->median;
    if (base_->run_count == 1 && change_->run_count == 1) return result;

    const auto values = [](const Sample* sample, const Aggregate* side) {
      return sample != nullptr ? sample->values : std::vector<uint64_t>(side->run_count);
    };
    const auto shift = statistics::EstimateShift(values(base, base_), values(change, change_));
    result.within_noise = shift.IsWithinNoise();
    result.margin = shift.margin;
    return result;
  }

  template <typename Item>
  Change Between(const Pair<Item>& pair, Sample Item::* sample) const {
    return Between(pair.name, pair.base != nullptr ? &(pair.base->*sample) : nullptr,
                   pair.change != nullptr ? &(pair.change->*sample) : nullptr);
  }

  std::vector<Change> Between(const std::vector<NamedSample>& base,
                              const std::vector<NamedSample>& change) const {
    std::vector<Change> changes;
    for (const auto& pair : PairUp(base, change, &NamedSample::name)) {
      changes.push_back(Between(pair, &NamedSample::sample));
    }
    return changes;
  }

  std::vector<RowChange> Rows() const {
    const auto label_of = [](const Aggregate::Row& row) -> auto& { return row.median.label; };
    std::vector<RowChange> rows;
    for (const auto& pair : PairUp(base_->rows, change_->rows, label_of)) {
      if (IsExcluded(pair.name)) continue;
      const SummaryRow zero{.label = pair.name};
      rows.push_back({.self_time = Between(pair, &Aggregate::Row::self_time),
                      .base = pair.base != nullptr ? pair.base->median : zero,
                      .change = pair.change != nullptr ? pair.change->median : zero});
      if (by_cpu_time_) rows.back().cpu_time = Between(pair, &Aggregate::Row::cpu_time);
    }
    std::ranges::sort(rows, IsLargerMove, RankingOf);
    return rows;
  }

  std::vector<Change> Crates() const {
    std::vector<Change> crates;
    if (base_->crates.size() < 2 && change_->crates.size() < 2) return crates;
    for (const auto& pair :
         PairUp(base_->crates, change_->crates, &Aggregate::CrateSample::label)) {
      crates.push_back(Between(pair, by_cpu_time_ ? &Aggregate::CrateSample::cpu_time
                                                  : &Aggregate::CrateSample::total_time));
    }
    std::ranges::sort(crates, IsLargerMove);
    return crates;
  }

  void FoldRemainder(SummaryDiff& diff) const {
    if (options_->top == 0 || diff.rows.size() <= options_->top) return;
    RowChange rest;
    for (const RowChange& row : std::span(diff.rows).subspan(options_->top)) {
      rest.base.Add(row.base);
      rest.change.Add(row.change);
    }
    rest.self_time = {.name = RemainderLabel(diff.rows.size() - options_->top),
                      .base = rest.base.self_time,
                      .change = rest.change.self_time};
    if (by_cpu_time_)
      rest.cpu_time = {rest.self_time.name, rest.base.cpu_time, rest.change.cpu_time};
    diff.rows.resize(options_->top);
    diff.remainder = std::move(rest);
  }

  bool IsExcluded(const std::string& label) const {
    return std::ranges::any_of(options_->exclude, [&](const std::string& text) {
      return label.find(text) != std::string::npos;
    });
  }

  const Aggregate* base_;
  const Aggregate* change_;
  const DiffOptions* options_;
  bool by_cpu_time_ = options_->by_cpu_time && base_->cpu_time && change_->cpu_time;
};

}  // namespace

bool IsLargerMove(const Change& a, const Change& b) {
  const uint64_t a_size = Magnitude(a.Difference());
  const uint64_t b_size = Magnitude(b.Difference());
  return a_size != b_size ? a_size > b_size : a.name < b.name;
}

std::string UpdateLabel(const Crate& base, const Crate& change) {
  Crate updated = WithoutVersion(change);
  if (!base.version.empty() && !change.version.empty())
    updated.version = Cat(base.version, " → ", change.version);
  return updated.Label();
}

int64_t Change::Difference() const {
  return SignedDifference(change.value_or(0), base.value_or(0));
}

std::optional<double> Change::Percent() const {
  return change ? PercentChange(base.value_or(0), *change) : -100;
}

absl::StatusOr<SummaryDiff> Diff(const Summary& base, const Summary& change,
                                 const DiffOptions& options) {
  return DiffRuns({&base, 1}, {&change, 1}, options);
}

absl::StatusOr<SummaryDiff> DiffRuns(std::span<const Summary> base, std::span<const Summary> change,
                                     const DiffOptions& options) {
  ASSIGN_OR_RETURN(Aggregate before, AggregateFigures(base));
  ASSIGN_OR_RETURN(Aggregate after, AggregateFigures(change));
  RETURN_IF_ERROR(CheckSameUnit(before.unit, after.unit, "the change"));
  RETURN_IF_ERROR(CheckSameCompiler(base.front().compiler, change.front().compiler, "the change"));
  if (before.grouping != after.grouping) {
    return InvalidArgument("the base is by ", NameOf(before.grouping), " and the change by ",
                           NameOf(after.grouping));
  }
  LabelUpdates(before, after);
  SummaryDiff diff = Comparer(before, after, options).Compare();
  diff.compiler = base.front().compiler;
  Append(diff.diagnostics, ReasonsForDoubt(base, change, options.removed));
  for (const Summary* run : {&base.front(), &change.front()}) {
    diff.has_check |= std::ranges::count(run->crates, kCheckMode, &CrateRun::mode) > 0;
  }
  return diff;
}

}  // namespace perfkit
