#include "analysis/history/detail.h"

#include <algorithm>
#include <map>

#include "analysis/costs/change.h"
#include "analysis/costs/folding.h"
#include "analysis/dialects/dialect.h"
#include "base/status.h"
#include "model/diagnostic_codes.h"
#include "parsers/saved/saved_runs.h"
#include "perfkit/parsers/callgrind.h"

namespace perfkit::history {
namespace {

Causes CausesIn(const CostComparison& comparison, const Metric& metric) {
  Causes causes{"function"};
  const auto region =
      std::ranges::find(comparison.regions, metric.region, &CostComparison::Region::name);
  const auto event = std::ranges::find(comparison.events, metric.measure);
  if (region == comparison.regions.end() || event == comparison.events.end()) return {};
  const auto column = static_cast<size_t>(event - comparison.events.begin());
  for (const CostComparison::Function& function : region->functions) {
    causes.parts.push_back({function.name.name, std::string(costs::PlaceLabel(function.name)),
                            costs::CountOf(function.self.base, column),
                            costs::CountOf(function.self.change, column)});
  }
  return causes;
}

Causes CausesIn(const SummaryDiff& diff, const Metric& metric) {
  if (metric.is_exact) return {};  // Sizes are known only for the whole build.
  Causes causes{"activity", diff.unit.name};
  const auto add = [&](const Change& part) {
    causes.parts.push_back({part.name, "", part.base, part.change});
  };
  if (diff.crates.empty()) {
    for (const RowChange& row : diff.rows) add(row.cpu_time.value_or(row.self_time));
  } else {
    causes.kind = DialectOf(Summary{.compiler = diff.compiler}).unit_name;
    std::ranges::for_each(diff.crates, add);
  }
  return causes;
}

uint64_t SizeOf(const Causes::Part& part) {
  return Magnitude(SignedDifference(part.change.value_or(0), part.base.value_or(0)));
}

// One that went and one that came with the very same cost were only renamed. Both get no
// difference.
void PairRenamed(std::vector<Causes::Part>& parts) {
  std::multimap<uint64_t, Causes::Part*> gone;
  for (Causes::Part& part : parts) {
    if (!part.change) gone.emplace(part.base.value_or(0), &part);
  }
  for (Causes::Part& part : parts) {
    const auto same = part.base ? gone.end() : gone.find(part.change.value_or(0));
    if (same == gone.end()) continue;
    same->second->change = part.base = part.change;
    gone.erase(same);
  }
}

}  // namespace

absl::StatusOr<DetailDiff> DetailDiff::Between(Harness harness, SharedSource base,
                                               SharedSource change,
                                               const std::vector<std::string>& removed,
                                               const ReadOptions& options) {
  DetailDiff diff;
  if (harness == Harness::kValgrind) {
    ASSIGN_OR_RETURN(const CostProfile before, ReadCallgrind({std::move(base)}, options));
    ASSIGN_OR_RETURN(const CostProfile after, ReadCallgrind({std::move(change)}, options));
    ASSIGN_OR_RETURN(diff.compared_, CompareCostsWith(before, after, {.monitor = options.monitor}));
  } else {
    ASSIGN_OR_RETURN(const saved::Runs before, saved::ReadRuns(std::move(base), options));
    ASSIGN_OR_RETURN(const saved::Runs after, saved::ReadRuns(std::move(change), options));
    ASSIGN_OR_RETURN(diff.compared_, DiffRuns(before.summaries, after.summaries,
                                              {.removed = removed, .by_cpu_time = true}));
  }
  return diff;
}

Diagnostics DetailDiff::Doubts() const {
  Diagnostics doubts =
      std::visit([](const auto& compared) { return compared.diagnostics; }, compared_);
  std::erase_if(doubts, [](const Diagnostic& each) { return DoubtOf(each) == Doubt::kNone; });
  EraseDiagnostics(doubts, "vanished_region");
  return doubts;
}

Causes DetailDiff::CausesOf(const Metric& metric, size_t most) const {
  Causes causes =
      std::visit([&](const auto& compared) { return CausesIn(compared, metric); }, compared_);
  std::vector<Causes::Part>& parts = causes.parts;
  PairRenamed(parts);
  std::erase_if(parts, [](const Causes::Part& part) { return SizeOf(part) == 0; });
  std::ranges::stable_sort(parts, std::greater(), SizeOf);
  parts.resize(std::min(parts.size(), most));
  return causes;
}

}  // namespace perfkit::history
