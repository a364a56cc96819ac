#include "analysis/history/comparison.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "absl/strings/str_join.h"
#include "analysis/compare/verdict.h"
#include "analysis/history/order.h"
#include "base/status.h"
#include "model/diagnostic_codes.h"
#include "model/figure.h"

namespace perfkit::history {
namespace {

using Row = HistoryComparison::Row;
using Trend = HistoryComparison::Trend;

constexpr double kDefaultPercent = 1;
// For the default gate, until a timed series has a past of its own. Shared machines are this noisy.
constexpr double kAssumedNoise = 0.2;

CommitOrder OrderOf(const Ledger& ledger) {
  std::vector<RunStamp> stamps(ledger.runs.size());
  std::ranges::transform(ledger.runs, stamps.begin(), &Ledger::Run::stamp);
  return CommitOrder(std::move(stamps));
}

bool Limits(const Gate& gate, const SeriesInfo& series) {
  return gate.measure.empty() ? series.is_main
                              : Lowercase(gate.measure) == Lowercase(series.measure);
}

Trend TrendOf(const Row& row, bool is_exact) {
  if (!row.base || !row.change) return row.base ? Trend::kVanished : Trend::kNew;
  // Even counts move a little with paths and addresses.
  const double least = std::abs(*row.base) * (is_exact || row.margin ? 0.001 : 0.05);
  const double difference = *row.change - *row.base;
  if (std::abs(difference) <= std::max(least, row.margin.value_or(0))) return Trend::kSame;
  return (difference > 0) != row.series.more_is_better ? Trend::kWorse : Trend::kBetter;
}

Reading ReadingOf(const Row& row, bool is_exact, bool is_default) {
  Reading reading{.measure = row.series.measure,
                  .region = row.series.name,
                  .base = *row.base,
                  .change = *row.change,
                  .margin = row.margin,
                  .is_timed = !is_exact,
                  .unit = row.series.unit,
                  .more_is_better = row.series.more_is_better,
                  .has_margin_as_limit = is_default && row.margin};
  if (is_default && !row.margin && !is_exact) reading.margin = kAssumedNoise * std::abs(*row.base);
  return reading;
}

}  // namespace

void Comparer::Add(const Ledger& past, const HistoryComparison::Base& base, const Ledger& change) {
  if (std::ranges::count(bases_, base.commit, &HistoryComparison::Base::commit) == 0)
    bases_.push_back(base);
  for (const Ledger::Run& run : past.runs) {
    if (run.stamp.commit == base.commit)
      base_companions_.insert(run.companions.begin(), run.companions.end());
  }
  change_tracks_.insert(change.track);
  for (const Ledger::Run& run : change.runs)
    change_tracks_.insert(run.companions.begin(), run.companions.end());

  const CommitOrder order = OrderOf(past);
  const size_t place = order.PlaceOf(base.commit);
  const Timeline before(past, order);
  SeriesNumbers numbers;
  const std::vector<size_t> of_past = numbers.Of(past.metrics);
  const std::vector<size_t> of_change = numbers.Of(change.metrics);
  std::map<size_t, Entry> by_number;
  const auto entry_for = [&](const Metric& metric, size_t number) -> Entry& {
    Entry& entry = by_number[number];
    // A direction that either side was told holds for both.
    const bool more_is_better = entry.row.series.more_is_better || metric.more_is_better;
    entry.row.series = metric.In(change.track);
    entry.row.series.more_is_better = more_is_better;
    entry.row.base_commit = base.commit;
    entry.flanks.harness = change.track.harness;
    entry.flanks.metric = metric;
    entry.past.is_exact = metric.is_exact;
    return entry;
  };
  for (size_t metric = 0; metric < past.metrics.size(); ++metric) {
    std::vector<History::Point> points = before.PointsOf(metric);
    std::erase_if(points, [&](const History::Point& point) { return point.commit > place; });
    if (points.empty() || points.back().commit != place) continue;
    Entry& entry = entry_for(past.metrics[metric], of_past[metric]);
    for (const History::Point& point : points) entry.past.values.push_back(point.value);
    entry.row.base = points.back().value;
    entry.flanks.base_run = before.RunAt(place, metric).id;
  }
  const Timeline after(change, OrderOf(change));
  for (size_t metric = 0; metric < change.metrics.size(); ++metric) {
    const std::vector<History::Point> points = after.PointsOf(metric);
    if (points.empty()) continue;
    Entry& entry = entry_for(change.metrics[metric], of_change[metric]);
    entry.row.change = points.front().value;
    entry.flanks.last_run = after.RunAt(0, metric).id;
  }
  for (auto& [number, entry] : by_number) entries_.push_back(std::move(entry));
}

bool Comparer::IsJudged(const SeriesInfo& series) const {
  if (gates_.empty()) return series.is_main;
  return std::ranges::any_of(gates_, [&](const Gate& gate) { return Limits(gate, series); });
}

// A track that the change lacks has no entries, so only its companions tell of it.
std::set<std::string> Comparer::VanishedTracks() const {
  std::set<std::string> vanished;
  for (const Track& track : base_companions_) {
    // The base may have been measured again, with a newer toolchain.
    const auto continues = [&](const Track& other) {
      return other.harness == track.harness && other.machine == track.machine;
    };
    const std::string_view harness = kHarnessNames.at(static_cast<size_t>(track.harness));
    if (std::ranges::none_of(change_tracks_, continues) &&
        std::ranges::count(removed_, harness) == 0)
      vanished.insert(track.Label());
  }
  return vanished;
}

void Comparer::NoteUnpaired(const std::vector<Entry>& entries, Diagnostics& diagnostics) const {
  std::set<std::string> measured;
  for (const Entry& entry : entries) {
    if (entry.row.change) measured.insert(entry.row.series.name);
  }
  std::set<std::string> vanished = VanishedTracks();
  std::set<std::string> added;
  for (const auto& [row, flanks, past] : entries) {
    const SeriesInfo& series = row.series;
    if (!series.is_main && !IsJudged(series)) continue;
    const auto is_removed = [&](const std::string& name) {
      return series.name == name || series.name.ends_with(Cat("/", name)) ||
             series.name.starts_with(Cat(name, "/")) || series.measure == name;
    };
    if (!row.base) added.insert(series.name);
    if (!row.change && std::ranges::none_of(removed_, is_removed))
      vanished.insert(measured.contains(series.name) ? Cat(series.measure, " of ", series.name)
                                                     : series.name);
  }
  if (!vanished.empty()) {
    diagnostics.push_back(
        Diagnose("vanished_series", "the base has results that the change lacks: ",
                 SomeOf(std::vector(vanished.begin(), vanished.end())),
                 "; name what is gone for good with ", remedy::With("removed"),
                 ", and give another job's results their own ", remedy::Named("name")));
  }
  if (!added.empty()) {
    diagnostics.push_back(Diagnose("new_series", "these are new, so nothing judges them: ",
                                   SomeOf(std::vector(added.begin(), added.end()))));
  }
}

Comparer::Compared Comparer::Finish() const {
  std::vector<Entry> entries = entries_;
  // Series that no gate limits must not widen the margins of those that one does.
  for (const bool are_judged : {true, false}) {
    std::vector<Row*> rows;
    std::vector<Past> pasts;
    for (Entry& entry : entries) {
      if (!entry.row.base || !entry.row.change || IsJudged(entry.row.series) != are_judged)
        continue;
      rows.push_back(&entry.row);
      pasts.push_back(entry.past);
    }
    const std::vector<Expectation> expected = Expect(pasts);
    for (size_t i = 0; i < rows.size(); ++i) {
      rows[i]->base = expected[i].value;
      rows[i]->margin = expected[i].margin;
    }
  }
  for (Entry& entry : entries) entry.row.trend = TrendOf(entry.row, entry.past.is_exact);
  std::ranges::stable_sort(entries, {}, [&](const Entry& entry) {
    const Row& row = entry.row;
    const double percent =
        PercentBetween(row.base.value_or(0), row.change.value_or(0)).value_or(100);
    return std::tuple(!row.series.is_main && !IsJudged(row.series), row.trend, -std::abs(percent),
                      std::string_view(row.series.name), std::string_view(row.series.measure));
  });
  Compared compared{{.bases = bases_}};
  NoteUnpaired(entries, compared.comparison.diagnostics);
  for (Entry& entry : entries) {
    compared.comparison.rows.push_back(std::move(entry.row));
    compared.flanks.push_back(std::move(entry.flanks));
  }
  return compared;
}

absl::Status Comparer::Judge(Compared& compared) const {
  HistoryComparison& comparison = compared.comparison;
  std::vector<Row*> judged;  // For each of the results.
  const auto read = [&](const Gate& gate) -> absl::StatusOr<std::vector<Reading>> {
    std::vector<Reading> readings;
    std::set<std::string> measures;
    for (size_t i = 0; i < comparison.rows.size(); ++i) {
      Row& row = comparison.rows[i];
      if (!row.base || !row.change) continue;
      measures.insert(row.series.measure);
      if (!Limits(gate, row.series)) continue;
      readings.push_back(ReadingOf(row, compared.flanks[i].metric.is_exact, gates_.empty()));
      judged.push_back(&row);
    }
    if (!readings.empty()) return readings;
    RETURN_IF_ERROR(CheckEvidence(comparison.diagnostics, "the gate has nothing to judge"));
    if (measures.empty())
      return FailedPrecondition(
          "the change shares no series with its base, so the gate has nothing to judge");
    return FailedPrecondition(
        "the gate has no ",
        gate.measure.empty() ? "main measure" : Cat("measure '", gate.measure, "'"),
        " to judge; both sides have ", absl::StrJoin(measures, ", "));
  };
  const std::vector<Gate> gates =
      gates_.empty() ? std::vector<Gate>{{.limit = kDefaultPercent}} : gates_;
  ASSIGN_OR_RETURN(comparison.gates, JudgeGates(gates, comparison.diagnostics, read));
  for (size_t i = 0; i < judged.size(); ++i) {
    Row& row = *judged[i];
    row.verdict = std::max(row.verdict.value_or(GateVerdict::kPassed), comparison.gates[i].verdict);
    if (row.verdict == GateVerdict::kTripped) row.trend = Trend::kWorse;
  }
  return absl::OkStatus();
}

}  // namespace perfkit::history
