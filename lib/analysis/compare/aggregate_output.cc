#include <algorithm>
#include <span>
#include <utility>

#include "analysis/summary/presenting.h"
#include "base/table/builder.h"
#include "base/text/json_writer.h"
#include "base/text/text.h"
#include "model/diagnostics_json.h"
#include "model/duration_json.h"
#include "model/format_version.h"
#include "model/percent.h"
#include "parsers/saved/saved_runs.h"
#include "perfkit/analysis/aggregate.h"
#include "perfkit/analysis/summary_table.h"

namespace perfkit {
namespace {

constexpr size_t kNoisiestRows = 10;

std::span<const Aggregate::Row> TopRows(const Aggregate& aggregate, size_t top) {
  const std::span rows = aggregate.rows;
  return top == 0 ? rows : rows.first(std::min(top, rows.size()));
}

// The sum of the medians that TopRows leaves out.
std::optional<SummaryRow> RemainderOf(const Aggregate& aggregate, size_t top) {
  const std::span rest = std::span(aggregate.rows).subspan(TopRows(aggregate, top).size());
  if (rest.empty()) return std::nullopt;
  SummaryRow sum{.label = RemainderLabel(rest.size())};
  for (const Aggregate::Row& row : rest)
    sum.self_time = SaturatingAdd(sum.self_time, row.self_time.median);
  return sum;
}

TableBuilder SampleTable(std::string heading, const Unit& unit) {
  const std::string in_unit = unit.is_time() ? "" : Cat(" (", unit.name, ")");
  return TableBuilder({{"label", std::move(heading)},
                       unit.CostColumn("median", "Median" + in_unit),
                       unit.CostColumn("spread", "Spread"),
                       {"spread_percent", "Of median", Measure::kPercent},
                       unit.CostColumn("min", "Least"),
                       unit.CostColumn("max", "Most")});
}

void AddSample(TableBuilder& table, std::string_view label, const Sample& sample) {
  table.AddRow({label, sample.median, sample.spread, PercentOf(sample.spread, sample.median),
                sample.min, sample.max});
}

Table Totals(const Aggregate& aggregate) {
  TableBuilder table =
      SampleTable(Cat("Over ", Counted(aggregate.run_count, "run")), aggregate.unit);
  if (aggregate.wall_time) AddSample(table, "Wall time", *aggregate.wall_time);
  if (aggregate.cpu_time) AddSample(table, "CPU time", *aggregate.cpu_time);
  AddSample(table, TotalTimeName(aggregate.unit), aggregate.total_time);
  if (aggregate.sections) {
    for (const auto& [name, sample] : *aggregate.sections) AddSample(table, name, sample);
  }
  return std::move(table).Finish();
}

void WriteSample(JsonWriter& json, const Sample& sample) {
  json.Object([&] {
    WriteDuration(json.Key("median"), sample.median);
    WriteDuration(json.Key("min"), sample.min);
    WriteDuration(json.Key("max"), sample.max);
    WriteDuration(json.Key("spread"), sample.spread);
  });
}

}  // namespace

Table ToTable(const Aggregate& aggregate, size_t top) {
  TableBuilder table = SampleTable(HeadingOf(aggregate.grouping), aggregate.unit);
  for (const Aggregate::Row& row : TopRows(aggregate, top))
    AddSample(table, row.median.label, row.self_time);
  if (const auto rest = RemainderOf(aggregate, top)) table.AddRow({rest->label, rest->self_time});
  return std::move(table).Finish();
}

Document Describe(const Aggregate& aggregate, size_t top) {
  Document document{{ToTable(aggregate, top)}};
  if (const auto noisiest = aggregate.Noisiest(kNoisiestRows); !noisiest.empty()) {
    TableBuilder table = SampleTable("Noisiest", aggregate.unit);
    for (const Aggregate::Row* row : noisiest) AddSample(table, row->median.label, row->self_time);
    document.blocks.emplace_back(std::move(table).Finish());
  }
  document.blocks.emplace_back(Totals(aggregate));
  return document;
}

absl::Status WriteAggregateJson(const Aggregate& aggregate, Sink& sink, size_t top) {
  JsonWriter json(sink);
  json.Object([&] {
    WriteFormatVersionField(json);
    json.Field("unit", aggregate.unit.name);
    json.Field("by", NameOf(aggregate.grouping));
    json.Field("run_count", aggregate.run_count);
    json.Key("query_data").Objects(TopRows(aggregate, top), [&](const Aggregate::Row& row) {
      json.Field("label", row.median.label);
      WriteSample(json.Key("self_time"), row.self_time);
    });
    if (const auto rest = RemainderOf(aggregate, top)) {
      json.Key("remainder").Object([&] {
        json.Field("label", rest->label);
        json.Key("self_time").Object([&] { WriteDuration(json.Key("median"), rest->self_time); });
      });
    }
    json.Key("noisiest").Array(aggregate.Noisiest(kNoisiestRows), [&](const Aggregate::Row* row) {
      json.Value(row->median.label);
    });
    WriteSample(json.Key("total_time"), aggregate.total_time);
    json.Key("wall_time");
    aggregate.wall_time ? WriteSample(json, *aggregate.wall_time) : json.Value(std::nullopt);
    if (const std::optional<Sample>& cpu = aggregate.cpu_time) {
      json.Key("cpu_time").Object([&] {
        json.Field("median", cpu->median);
        json.Field("min", cpu->min);
        json.Field("max", cpu->max);
        json.Field("spread", cpu->spread);
      });
    }
    json.Key("sections")
        .Objects(aggregate.sections.value_or(std::vector<NamedSample>()),
                 [&](const NamedSample& section) {
                   json.Field("name", section.name);
                   WriteSample(json.Key("value"), section.sample);
                 });
    WriteDiagnosticsField(json, aggregate.diagnostics);
    json.Key("runs").Objects(aggregate.runs, [&](const Summary& run) {
      saved::WriteSummaryFields(json, KeepTopRows(run, {.top = top}));
    });
  });
  return json.Finish();
}

}  // namespace perfkit
