#include "analysis/compare/aggregate.h"

#include <algorithm>
#include <tuple>
#include <utility>

#include "analysis/compare/statistics.h"
#include "analysis/events/each_member.h"
#include "base/containers.h"
#include "base/text/string_pool.h"
#include "model/diagnostic_codes.h"
#include "model/summary_columns.h"

namespace perfkit {
namespace {

// `values` holds those of the `run_count` runs that have the figure.
Sample SampleOf(std::vector<uint64_t> values, size_t run_count) {
  constexpr size_t kRunsForQuartiles = 8;
  values.resize(std::max(run_count, values.size()));
  std::ranges::sort(values);
  const size_t count = values.size();
  const size_t trimmed = count >= kRunsForQuartiles ? count / 4 : 0;
  return {.median = statistics::Median(values),
          .min = values.front(),
          .max = values.back(),
          .spread = values[count - 1 - trimmed] - values[trimmed],
          .values = values};
}

template <typename Item, typename Figure>
Sample SampleOf(const std::vector<const Item*>& items, Figure Item::* figure, size_t run_count) {
  std::vector<uint64_t> values;
  values.reserve(run_count);
  for (const Item* item : items) values.push_back(item->*figure);
  return SampleOf(std::move(values), run_count);
}

// Each name's entries in the list `items` of every run, in order of first appearance.
template <typename Item>
std::vector<std::vector<const Item*>> GroupByName(std::span<const Summary> runs,
                                                  std::vector<Item> Summary::* items,
                                                  std::string Item::* name) {
  StringPool names;
  std::vector<std::vector<const Item*>> groups;
  for (const Summary& run : runs) {
    for (const Item& item : run.*items) {
      const uint32_t group = names.Intern(item.*name);
      groups.resize(names.size());
      groups[group].push_back(&item);
    }
  }
  return groups;
}

template <typename Item>
std::vector<NamedSample> NamedSamples(std::span<const Summary> runs,
                                      std::vector<Item> Summary::* items,
                                      std::string Item::* name) {
  std::vector<NamedSample> samples;
  for (const auto& group : GroupByName(runs, items, name)) {
    samples.push_back(
        {.name = group.front()->*name, .sample = SampleOf(group, &Item::value, runs.size())});
  }
  return samples;
}

std::vector<Aggregate::Row> Rows(std::span<const Summary> runs) {
  std::vector<Aggregate::Row> rows;
  for (const auto& group : GroupByName(runs, &Summary::rows, &SummaryRow::label)) {
    Aggregate::Row row{.median = *group.front(),
                       .self_time = SampleOf(group, &SummaryRow::self_time, runs.size()),
                       .cpu_time = SampleOf(group, &SummaryRow::cpu_time, runs.size())};
    if (runs.size() > 1) {
      row.median.phases.clear();
      for (const auto figure : kOtherFigures)
        row.median.*figure = SampleOf(group, figure, runs.size()).median;
      for (const SummaryColumn& column : kSummaryColumns) {
        row.median.*column.figure = SampleOf(group, column.figure, runs.size()).median;
      }
    }
    rows.push_back(std::move(row));
  }
  std::ranges::sort(rows, [](const Aggregate::Row& a, const Aggregate::Row& b) {
    return std::tie(b.self_time.median, a.median.label) <
           std::tie(a.self_time.median, b.median.label);
  });
  return rows;
}

absl::Status CheckAlike(std::span<const Summary> runs) {
  if (runs.empty()) return InvalidArgument("there are no runs");
  for (const Summary& run : runs) {
    RETURN_IF_ERROR(CheckSameUnit(runs.front().unit, run.unit, "one of the runs"));
    RETURN_IF_ERROR(CheckSameCompiler(runs.front().compiler, run.compiler, "one of the runs"));
    if (run.grouping != runs.front().grouping)
      return InvalidArgument("the runs differ in grouping");
  }
  return absl::OkStatus();
}

Diagnostics DiagnosticsOf(std::span<const Summary> runs) {
  Diagnostics diagnostics;
  for (const Summary& run : runs) Append(diagnostics, run.diagnostics);
  if (std::ranges::any_of(runs, [](const Summary& run) { return run.remainder.has_value(); })) {
    diagnostics.push_back(Diagnose("partial_summary",
                                   "a summary was saved with its top rows only, and the rows "
                                   "that it lacks count as 0; save it without ",
                                   remedy::Named("top")));
  }
  return diagnostics;
}

}  // namespace

bool Sample::operator==(const Sample& other) const {
  return std::tie(median, min, max, spread) ==
         std::tie(other.median, other.min, other.max, other.spread);
}

std::vector<const Aggregate::Row*> Aggregate::Noisiest(size_t count) const {
  std::vector<const Row*> noisy;
  for (const Row& row : rows) {
    if (row.self_time.spread > 0) noisy.push_back(&row);
  }
  std::ranges::stable_sort(noisy, std::greater(),
                           [](const Row* row) { return row->self_time.spread; });
  noisy.resize(std::min(count, noisy.size()));
  return noisy;
}

absl::StatusOr<Aggregate> AggregateFigures(std::span<const Summary> runs) {
  RETURN_IF_ERROR(CheckAlike(runs));
  std::vector<uint64_t> total_times;
  std::vector<uint64_t> wall_times;
  std::vector<uint64_t> cpu_times;
  for (const Summary& run : runs) {
    total_times.push_back(run.total_time);
    if (run.wall_time) wall_times.push_back(*run.wall_time);
    if (run.cpu_time && !run.is_cpu_time_estimated) cpu_times.push_back(*run.cpu_time);
  }

  Aggregate aggregate{
      .unit = runs.front().unit,
      .grouping = runs.front().grouping,
      .run_count = runs.size(),
      .rows = Rows(runs),
      .total_time = SampleOf(total_times, runs.size()),
      .artifact_sizes = NamedSamples(runs, &Summary::artifact_sizes, &ArtifactSize::label),
      .diagnostics = DiagnosticsOf(runs)};
  if (wall_times.size() == runs.size()) aggregate.wall_time = SampleOf(wall_times, runs.size());
  if (cpu_times.size() == runs.size()) aggregate.cpu_time = SampleOf(cpu_times, runs.size());
  // measureme saves neither the number of events nor the sections.
  if (std::ranges::all_of(runs,
                          [](auto& run) { return run.event_count || !run.sections.empty(); })) {
    aggregate.sections = NamedSamples(runs, &Summary::sections, &Section::name);
  }
  for (const auto& group : GroupByName(runs, &Summary::crates, &CrateRun::label)) {
    aggregate.crates.push_back({.crate = group.front()->crate,
                                .label = group.front()->label,
                                .total_time = SampleOf(group, &CrateRun::total_time, runs.size()),
                                .cpu_time = SampleOf(group, &CrateRun::cpu_time, runs.size())});
  }
  return aggregate;
}

absl::StatusOr<Aggregate> AggregateRuns(std::span<const Summary> runs) {
  ASSIGN_OR_RETURN(Aggregate aggregate, AggregateFigures(runs));
  aggregate.runs.assign(runs.begin(), runs.end());
  if (runs.size() == 1) {
    aggregate.diagnostics.push_back(
        Diagnose("single_run",
                 "this is one run, which has no spread; name several, or "
                 "record the same build again"));
  }
  return aggregate;
}

}  // namespace perfkit
