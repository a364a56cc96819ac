#include <algorithm>

#include "model/duration_json.h"
#include "model/summary_columns.h"
#include "parsers/saved/saved_runs.h"

namespace perfkit::saved {
namespace {

// The figure of the run that came `rank`th of `count`. The runs between the extremes lie evenly
// about the median, and never further out than the nearer extreme, which is no outlier.
uint64_t FigureAt(const JsonValue& sample, size_t rank, size_t count) {
  const uint64_t median = ReadDuration(sample["median"]);
  const uint64_t least = std::min(median, ReadDuration(sample["min"]));
  const uint64_t most = std::max(median, ReadDuration(sample["max"]));
  if (rank == 0 || rank == count - 1) return rank == 0 ? least : most;

  // From eight runs up, the spread is that of the middle half.
  const uint64_t reach = std::min({median - least, most - median, ReadDuration(sample["spread"])});
  const size_t last = count - 1;
  const uint64_t offset = reach / last * (std::max(2 * rank, last) - std::min(2 * rank, last));
  return 2 * rank < last ? median - offset : median + offset;
}

}  // namespace

std::vector<Summary> EstimateRuns(const JsonValue& aggregate, const Summary& blank) {
  constexpr uint64_t kMostFigures = 5'000'000;  // So that a false count cannot exhaust memory.
  const std::vector<JsonValue> rows = aggregate["query_data"].Items();
  const std::vector<JsonValue> sections = aggregate["sections"].Items();
  const uint64_t count = aggregate["run_count"].Unsigned();
  if (count == 0 || count > kMostFigures / (100 + rows.size() + sections.size())) {
    aggregate["run_count"].Reject("the number of runs");
    return {};
  }

  std::vector<Summary> runs(count, blank);
  for (size_t rank = 0; rank < count; ++rank) {
    Summary& run = runs[rank];
    const auto figure = [&](const JsonValue& sample) { return FigureAt(sample, rank, count); };
    run.total_time = figure(aggregate["total_time"]);
    if (aggregate["wall_time"].is_present()) run.wall_time = figure(aggregate["wall_time"]);
    for (const JsonValue& row : rows) {
      run.rows.push_back({.label = row["label"].Text(), .self_time = figure(row["self_time"])});
    }
    SortRows(run.rows);
    if (const JsonValue rest = aggregate["remainder"]; rest.is_present()) {
      run.remainder = {.label = rest["label"].Text(),
                       .self_time = ReadDuration(rest["self_time"]["median"])};
    }
    for (const JsonValue& section : sections) {
      run.sections.push_back({.name = section["name"].Text(), .value = figure(section["value"])});
    }
  }
  return runs;
}

}  // namespace perfkit::saved
