#include "perfkit/analysis/site_summary.h"

#include "base/text/json_writer.h"
#include "model/duration_json.h"
#include "model/format_version.h"
#include "model/summary_columns.h"

namespace perfkit {
namespace {

void WriteRowFields(JsonWriter& json, const SiteRow& row) {
  json.Field("label", row.label);
  json.Field("percent_total_time", row.percent_total_time);
  for (const SummaryColumn& column : kSummaryColumns) {
    if (column.figure != &SummaryRow::incremental_hashing_time) {
      json.Field(column.key, row.*column.figure);
    }
  }
}

}  // namespace

SiteSummary ToSiteSummary(const Summary& summary, std::optional<double> metric) {
  constexpr double kWithoutMetric = -100;
  SiteSummary site{.totals = {summary.Totals(), kWithoutMetric},
                   .artifact_sizes = summary.artifact_sizes};
  site.totals.time = summary.total_time;

  const auto summed_self = static_cast<double>(site.totals.self_time);
  if (metric && *metric > 0) {
    const double scale = summary.unit.is_time() ? kNanosPerSecond : 1;
    site.totals.percent_total_time = summed_self / scale / *metric * 100;
  }
  for (const SummaryRow& row : summary.rows) {
    const double share = summed_self > 0 ? static_cast<double>(row.self_time) / summed_self : 0;
    site.rows.push_back({row, share * 100});
  }
  return site;
}

absl::Status WriteSiteSummaryJson(const SiteSummary& summary, Sink& sink) {
  JsonWriter json(sink);
  json.Object([&] {
    WriteFormatVersionField(json);
    json.Key("totals").Object([&] { WriteRowFields(json, summary.totals); });
    json.Key("query_data").Objects(summary.rows, [&](const auto& row) {
      WriteRowFields(json, row);
    });
    json.Key("artifact_sizes").Objects(summary.artifact_sizes, [&](const ArtifactSize& artifact) {
      json.Field("label", artifact.label);
      json.Field("bytes", artifact.value);
    });
  });
  return json.Finish();
}

}  // namespace perfkit
