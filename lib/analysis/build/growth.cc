#include "analysis/build/growth.h"

#include <algorithm>
#include <utility>

#include "analysis/compare/ranking.h"
#include "base/text/text.h"
#include "model/build_terms.h"
#include "model/percent.h"

namespace perfkit {

std::vector<Growth> GrowthOf(const BuildAnalysis& build) {
  std::vector<Growth> found;
  if (!build.by_label.diff) return found;
  const SummaryDiff& diff = *build.by_label.diff;
  const SummaryDiff& finest = build.by_item && build.by_item->diff ? *build.by_item->diff : diff;
  std::vector<Change> rows;
  for (const RowChange& row : finest.rows) {
    if (!IsItemLabel(row.base.label) || row.change.waiting_time == row.change.self_time) continue;
    rows.push_back(RankingOf(row));
    if (!row.change.name.empty()) rows.back().name = row.change.name;
  }

  const Change& whole = diff.is_by_cpu_time ? *diff.cpu_time : diff.total_time;
  for (const std::vector<Change>* changes : {&diff.crates, &std::as_const(rows)}) {
    const auto grown = std::ranges::find_if(*changes, [](const Change& change) {
      return change.Difference() > 0 && !change.within_noise.value_or(false);
    });
    if (grown == changes->end()) continue;
    const auto growth = static_cast<uint64_t>(grown->Difference());
    const double percent = PercentOf(growth, whole.change.value_or(0)).value_or(0);
    if (percent < 1) continue;
    found.push_back(
        {grown->name,
         Cat(grown->base ? "grew by " : "is new, and adds ", diff.unit.Format(growth), " (",
             Fixed(percent, 0), "% of the ", diff.is_by_cpu_time ? "CPU" : "thread", " time).")});
  }
  return found;
}

}  // namespace perfkit
