#include "analysis/compare/gate_output.h"
#include "base/text/json_writer.h"
#include "model/diagnostics_json.h"
#include "model/duration_json.h"
#include "model/format_version.h"
#include "model/percent.h"
#include "model/summary_columns.h"
#include "perfkit/analysis/diff.h"

namespace perfkit {
namespace {

// measureme gives a vanished row's figures a minus sign, even those that were 0.
void WriteSignedDuration(JsonWriter& json, const Change& change) {
  json.Object([&] {
    WriteDuration(json.Key("duration"), Magnitude(change.Difference()));
    json.Field("is_positive", change.change && change.Difference() >= 0);
  });
}

void WriteMarks(JsonWriter& json, const Change& change) {
  std::string_view status = "both";
  if (!change.base) status = "new";
  if (!change.change) status = "vanished";
  json.Field("status", status);
  json.Field("base", change.base);
  json.Field("change", change.change);
  json.Field("within_noise", change.within_noise);
  json.Field("margin", change.margin);
}

void WriteChangeFields(JsonWriter& json, const Change& change) {
  json.Field("difference", change.Difference());
  json.Field("percent", change.Percent());
  WriteMarks(json, change);
}

Change FigureOf(const RowChange& row, uint64_t SummaryRow::* figure) {
  Change change;
  if (row.self_time.base) change.base = row.base.*figure;
  if (row.self_time.change) change.change = row.change.*figure;
  return change;
}

void WriteRowFields(JsonWriter& json, const RowChange& row, Grouping grouping) {
  json.Field("label", row.self_time.name);
  for (const SummaryColumn& column : kSummaryColumns) {
    const Change figure = FigureOf(row, column.figure);
    json.Key(column.key);
    column.is_cost ? WriteSignedDuration(json, figure) : json.Value(figure.Difference());
  }
  json.Field("time_change", FigureOf(row, &SummaryRow::time).Percent());
  json.Field("self_time_change", row.self_time.Percent());
  if (HasPhases(grouping)) {
    json.Field("instance_count", FigureOf(row, &SummaryRow::instance_count).Difference());
  }
  WriteMarks(json, row.self_time);
}

}  // namespace

absl::Status WriteDiffJson(const SummaryDiff& diff, Sink& sink) {
  JsonWriter json(sink);
  const auto write_row = [&](const RowChange& row) { WriteRowFields(json, row, diff.grouping); };
  const auto write_change = [&](const Change& change) {
    json.Field("name", change.name);
    WriteChangeFields(json, change);
  };
  json.Object([&] {
    WriteFormatVersionField(json);
    json.Field("unit", diff.unit.name);
    json.Field("by", NameOf(diff.grouping));
    json.Field("base_runs", diff.base_runs);
    json.Field("change_runs", diff.change_runs);
    WriteGateFields(json, diff.gates);
    json.Key("query_data").Objects(diff.rows, write_row);
    if (diff.remainder) json.Key("remainder").Object([&] { write_row(*diff.remainder); });
    json.Key("artifact_sizes").Objects(diff.artifact_sizes, [&](const Change& size) {
      json.Field("label", size.name);
      json.Field("size_change", size.Difference());
      json.Field("percent", size.Percent());
      WriteMarks(json, size);
    });
    WriteSignedDuration(json.Key("total_time"), diff.total_time);
    json.Key("totals").Object([&] {
      json.Key("total_time").Object([&] { WriteChangeFields(json, diff.total_time); });
      if (diff.wall_time)
        json.Key("wall_time").Object([&] { WriteChangeFields(json, *diff.wall_time); });
      if (diff.cpu_time)
        json.Key("cpu_time").Object([&] { WriteChangeFields(json, *diff.cpu_time); });
    });
    json.Key("sections").Objects(diff.sections, write_change);
    json.Key("crates").Objects(diff.crates, write_change);
    WriteDiagnosticsField(json, diff.diagnostics);
  });
  return json.Finish();
}

}  // namespace perfkit
