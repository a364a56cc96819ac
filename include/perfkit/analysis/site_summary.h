// A summary in the shape that rustc-perf's site serves.
#pragma once

#include <optional>
#include <vector>

#include "absl/status/status.h"
#include "perfkit/analysis/result.h"
#include "perfkit/base/sink.h"
#include "perfkit/model/summary.h"

namespace perfkit {

struct SiteRow : SummaryRow {
  double percent_total_time = 0;  // The row's share of the summed self time.
};

struct SiteSummary {
  // Labelled "Totals". Its `time` is the summary's `total_time` and its other figures are sums. Its
  // percentage is the summed self time in seconds over the metric, or -100 without a metric.
  SiteRow totals;
  std::vector<SiteRow> rows;
  std::vector<ArtifactSize> artifact_sizes;
};

// `metric` is what the caller measured for the same run, in seconds, such as its CPU time. For a
// counter that is not a clock, it is in that counter's unit.
SiteSummary ToSiteSummary(const Summary& summary, std::optional<double> metric = std::nullopt);

// With rustc-perf's keys: `totals`, `query_data` and `artifact_sizes`.
absl::Status WriteSiteSummaryJson(const SiteSummary& summary, Sink& sink);

// "rows", "totals" and "artifact_sizes", with the keys of that JSON.
Result ToResult(const Kept<SiteSummary>& summary);

}  // namespace perfkit
