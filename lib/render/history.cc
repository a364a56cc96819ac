#include "perfkit/render/history.h"

#include <array>

#include "analysis/results/series.h"
#include "base/status.h"
#include "base/text/escape.h"
#include "base/text/utf8.h"
#include "model/diagnostic_codes.h"
#include "render/page.h"

namespace perfkit {
namespace {

void WriteChangeFields(JsonWriter& json, const History::Change& change) {
  json.Field("isDrift", change.kind == History::Change::Kind::kDrift);
  json.Field("commit", change.commit);
  json.Field("base", change.base);
  json.Field("last", change.last);
  json.Field("isOneCommit", change.is_one_commit);
  json.Field("before", change.before);
  json.Field("after", change.after);
  json.Field("percent", change.percent);
  json.Field("isWorse", change.is_worse);
  json.Field("causeKind", change.causes.kind);
  json.Field("causeUnit", change.causes.unit);
  json.Key("causes").Array(change.causes.parts, [&](const Causes::Part& part) {
    json.Array([&] {
      json.Value(ShortenedTo(300, part.name));
      json.Value(part.file);
      json.Value(part.base);
      json.Value(part.change);
    });
  });
}

void WriteSeriesFields(JsonWriter& json, const History::Series& series,
                       const history::SeriesNames& names) {
  json.Field("name", names.Of(series.info));
  json.Field("measure", series.info.measure);
  json.Field("unit", series.info.unit);
  json.Field("machine", series.info.machine);
  json.Field("toolchain", series.info.toolchain);
  json.Field("isMain", series.info.is_main);
  json.Field("moreIsBetter", series.info.more_is_better);
  json.Key("values").Array(series.points,
                           [&](const History::Point& point) { json.Figure(point.value); });
  // By point, how many commits it lies after the one before, unless that is 1.
  json.Key("strides").Object([&] {
    for (size_t i = 0; i < series.points.size(); ++i) {
      const size_t stride = series.points[i].commit - (i == 0 ? 0 : series.points[i - 1].commit);
      if (stride != 1) json.Field(Cat(i), stride);
    }
  });
  json.Key("changes").Objects(
      series.changes, [&](const History::Change& change) { WriteChangeFields(json, change); });
}

void WritePageFields(JsonWriter& json, const History& history) {
  history::SeriesNames names;
  for (const History::Series& series : history.series) names.Add(series.info);
  json.Field("branch", history.branch);
  json.Key("commits").Array(history.commits, [&](const History::Commit& commit) {
    json.Array([&] {
      json.Value(history::ShortCommit(commit.id));
      json.Value(commit.time);
    });
  });
  json.Key("series").Objects(history.series, [&](const History::Series& series) {
    WriteSeriesFields(json, series, names);
  });
  json.Key("findings").Array(history.findings, [&](const History::Finding& finding) {
    json.Values(std::array{finding.series, finding.change});
  });
  json.Key("warnings").Array(history.diagnostics, [&](const Diagnostic& each) {
    json.Value(each.message);
  });
  json.Field("isDamaged", FindDiagnostic(history.diagnostics, "damaged_object") != nullptr);
}

}  // namespace

absl::Status WriteHistoryPage(const History& history, const HistoryPageOptions& options,
                              Sink& sink) {
  if (history.series.empty()) return InvalidArgument("the history has no series to draw");
  ASSIGN_OR_RETURN(const std::string data,
                   PageData([&](JsonWriter& json) { WritePageFields(json, history); }));
  const std::string title =
      options.title.empty() ? Cat("Performance of ", history.branch, " over time") : options.title;
  return WritePage("history/page.html", {{"title", EscapeMarkup(title)}, {"data", data}}, sink);
}

}  // namespace perfkit
