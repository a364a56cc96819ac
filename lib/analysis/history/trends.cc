#include "analysis/history/trends.h"

#include <algorithm>
#include <cmath>
#include <set>

#include "absl/strings/str_join.h"
#include "analysis/history/moves.h"
#include "analysis/history/order.h"
#include "base/status.h"
#include "base/threads/parallel.h"
#include "model/figure.h"

namespace perfkit::history {
namespace {

// Where a series comes from.
struct Origin {
  const Ledger* ledger = nullptr;
  const Timeline* timeline = nullptr;
  size_t index = 0;

  const Metric& metric() const { return ledger->metrics[index]; }
};

bool IsWanted(const Metric& metric, const TrendOptions& options) {
  const auto is_in_name = [&](const std::string& part) {
    return Lowercase(metric.name).find(Lowercase(part)) != std::string::npos;
  };
  return (options.series.empty() || std::ranges::any_of(options.series, is_in_name)) &&
         (options.measures.empty() ||
          std::ranges::count(options.measures, Lowercase(metric.measure), Lowercase) > 0);
}

absl::Status NoneWanted(std::span<const Ledger> ledgers) {
  std::set<std::string> names;
  std::set<std::string> measures;
  for (const Ledger& ledger : ledgers) {
    for (const Metric& metric : ledger.metrics) {
      names.insert(metric.name);
      measures.insert(metric.measure);
    }
  }
  return NotFound("no series has such a name and measure; the names are ",
                  SomeOf(std::vector(names.begin(), names.end())), ", and the measures ",
                  absl::StrJoin(measures, ", "));
}

History::Series SeriesOf(const Origin& origin, const CommitOrder& order,
                         const TrendOptions& options) {
  const Metric& metric = origin.metric();
  History::Series series{metric.In(origin.ledger->track), origin.timeline->PointsOf(origin.index)};
  series.info.is_main |= !options.measures.empty();
  std::vector<double> values(series.points.size());
  std::ranges::transform(series.points, values.begin(), &History::Point::value);
  for (const Move& move : FindMoves(values, metric.is_exact, options.least_percent)) {
    const size_t base = series.points[move.base].commit;
    const size_t last = series.points[move.last].commit;
    const std::string& parent = order.commits()[last].parent;
    series.changes.push_back(
        {.kind = move.is_drift ? History::Change::Kind::kDrift : History::Change::Kind::kStep,
         .commit = series.points[move.first].commit,
         .base = base,
         .last = last,
         .is_one_commit = parent.empty() ? last == base + 1 : parent == order.commits()[base].id,
         .before = move.before,
         .after = move.after,
         .percent = PercentBetween(move.before, move.after),
         .is_worse = (move.after > move.before) != metric.more_is_better});
  }
  return series;
}

void Rank(History& history) {
  for (size_t series = 0; series < history.series.size(); ++series) {
    for (size_t change = 0; change < history.series[series].changes.size(); ++change)
      history.findings.push_back({series, change});
  }
  std::ranges::stable_sort(history.findings, std::greater(), [&](const History::Finding& finding) {
    const History::Series& series = history.series[finding.series];
    return std::pair(series.info.is_main,
                     std::abs(series.changes[finding.change].percent.value_or(100)));
  });
}

}  // namespace

absl::StatusOr<Trends> FindTrends(std::span<const Ledger> ledgers, const TrendOptions& options) {
  if (!std::isfinite(options.least_percent) || options.least_percent < 0)
    return InvalidArgument(remedy::Named("least_percent"), " must be a number from 0 up");
  std::vector<RunStamp> stamps;
  for (const Ledger& ledger : ledgers) {
    for (const Ledger::Run& run : ledger.runs) stamps.push_back(run.stamp);
  }
  const CommitOrder order(std::move(stamps));
  std::vector<Timeline> timelines;
  timelines.reserve(ledgers.size());
  std::vector<Origin> origins;
  for (const Ledger& ledger : ledgers) {
    timelines.emplace_back(ledger, order);
    for (size_t index = 0; index < ledger.metrics.size(); ++index) {
      const auto has = [&](const Ledger::Run& run) { return run.Has(index); };
      if (IsWanted(ledger.metrics[index], options) && std::ranges::any_of(ledger.runs, has))
        origins.push_back({&ledger, &timelines.back(), index});
    }
  }
  if (origins.empty()) return NoneWanted(ledgers);
  std::ranges::stable_sort(origins, {},
                           [](const Origin& origin) -> auto& { return origin.metric().name; });

  Trends trends{
      {.commits = order.commits(), .series = std::vector<History::Series>(origins.size())}};
  History& history = trends.history;
  const auto find = [&](size_t index, size_t /*worker*/) {
    history.series[index] = SeriesOf(origins[index], order, options);
    return absl::OkStatus();
  };
  RETURN_IF_ERROR(
      RunInParallel({"finding changes", origins.size(), options.threads, find}, options.monitor));
  Rank(history);
  for (const auto& [series, index] : history.findings) {
    const Origin& origin = origins[series];
    const History::Change& change = history.series[series].changes[index];
    trends.flanks.push_back({origin.ledger->track.harness, origin.metric(),
                             origin.timeline->RunAt(change.base, origin.index).id,
                             origin.timeline->RunAt(change.last, origin.index).id});
  }
  return trends;
}

}  // namespace perfkit::history
