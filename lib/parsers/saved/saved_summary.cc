#include "perfkit/parsers/saved_summary.h"

#include <algorithm>
#include <map>
#include <utility>

#include "base/io/reading.h"
#include "base/status.h"
#include "base/text/json_reader.h"
#include "base/text/json_writer.h"
#include "base/text/string_pool.h"
#include "model/compilers.h"
#include "model/diagnostic_codes.h"
#include "model/diagnostics_json.h"
#include "model/duration_json.h"
#include "model/format_version.h"
#include "model/metadata_json.h"
#include "model/summary_columns.h"
#include "parsers/saved/saved_runs.h"
#include "perfkit/base/compression.h"

namespace perfkit {
namespace {

void WriteRowFields(JsonWriter& json, const SummaryRow& row, const Summary& summary) {
  json.Field("label", row.label);
  for (const SummaryColumn& column : kSummaryColumns) {
    json.Key(column.key);
    column.is_cost ? WriteDuration(json, row.*column.figure) : json.Value(row.*column.figure);
  }
  // So a row by label of a lone profile has measureme's keys and no others.
  if (summary.cpu_time && (!summary.is_cpu_time_estimated || row.cpu_time != WorkOf(row)))
    json.Field("cpu_time", row.cpu_time);
  if (!HasPhases(summary.grouping)) return;
  if (!row.name.empty()) json.Field("name", row.name);
  if (!row.location.empty()) json.Field("location", row.location);
  if (row.estimated_time > 0) json.Field("estimated_time", row.estimated_time);
  json.Field("instance_count", row.instance_count);
  json.Key("phases").Objects(row.phases, [&](const Phase& phase) {
    json.Field("name", phase.name);
    WriteDuration(json.Key("self_time"), phase.self_time);
  });
}

void WriteSections(JsonWriter& json, std::string_view key, const std::vector<Section>& sections) {
  json.Key(key).Objects(sections, [&](const Section& section) {
    json.Field("name", section.name);
    json.Field("value", section.value);
  });
}

void WriteCpuFields(JsonWriter& json, const Summary& summary) {
  json.Field("cpu_time", summary.cpu_time);
  json.Field("cpu_time_is_estimated", summary.is_cpu_time_estimated);
  WriteSections(json, "outside_compiler", summary.outside_compiler);
  std::vector<Section> waiting;
  const auto note = [&](const SummaryRow& row) {
    if (row.waiting_time > 0) waiting.push_back({row.label, row.waiting_time});
  };
  std::ranges::for_each(summary.rows, note);
  if (summary.remainder) note(*summary.remainder);
  WriteSections(json, "waiting", waiting);
}

void WriteCrateFields(JsonWriter& json, const CrateRun& run) {
  json.Field("label", run.label);
  json.Field("name", run.crate.name);
  json.Field("version", run.crate.version);
  json.Field("role", run.crate.role);
  json.Field("start_time", run.start_time);
  WriteDuration(json.Key("wall_time"), run.wall_time);
  WriteDuration(json.Key("total_time"), run.total_time);
  WriteDuration(json.Key("self_time"), run.self_time);
  WriteSections(json, "sections", run.sections);
  if (!run.dependencies.empty()) json.Key("dependencies").Values(run.dependencies);
  if (run.costly_events) json.Key("costly_events").Values(*run.costly_events);
  if (!run.mode.empty()) json.Field("mode", run.mode);
  if (!run.package.empty()) json.Field("package", run.package);
  if (run.cpu_time > 0) json.Field("cpu_time", run.cpu_time);
  if (run.cpu_time > 0 || run.is_own) json.Field("own", run.is_own);
  if (!run.run_id.empty()) json.Field("run_id", run.run_id);
}

std::string OptionalText(const JsonValue& json) { return json.is_present() ? json.Text() : ""; }

uint64_t NumberOr(const JsonValue& json, uint64_t otherwise) {
  return json.is_present() ? json.Unsigned() : otherwise;
}

// By label. Absent where the summary has no CPU time.
using WaitingTimes = std::optional<std::map<std::string, uint64_t>>;

SummaryRow ReadRow(const JsonValue& json, WaitingTimes& waiting) {
  SummaryRow row{.label = json["label"].Text(),
                 .instance_count = NumberOr(json["instance_count"], 0),
                 .estimated_time = NumberOr(json["estimated_time"], 0),
                 .name = OptionalText(json["name"]),
                 .location = OptionalText(json["location"])};
  for (const SummaryColumn& column : kSummaryColumns) {
    // Older releases of measureme lack some columns.
    const JsonValue value = json[column.key];
    if (!value.is_present() && column.figure != &SummaryRow::self_time) continue;
    row.*column.figure = column.is_cost ? ReadDuration(value) : value.Unsigned();
  }
  if (waiting) {
    row.waiting_time = (*waiting)[row.label];
    row.cpu_time = NumberOr(json["cpu_time"], WorkOf(row));
  }
  for (const JsonValue& phase : OptionalItems(json["phases"])) {
    row.phases.push_back(
        {.name = phase["name"].Text(), .self_time = ReadDuration(phase["self_time"])});
  }
  KeepTopPhases(row);
  return row;
}

// Refuses a name that comes twice.
template <typename Item, typename Read>
std::vector<Item> ReadDistinct(const std::vector<JsonValue>& items, const char* name_key,
                               Read read) {
  std::vector<Item> result;
  StringPool names;
  for (const JsonValue& item : items) {
    const std::string name = item[name_key].Text();
    if (names.Intern(name) < result.size()) item[name_key].Reject("unlike those before it");
    result.push_back(read(name, item));
  }
  return result;
}

template <typename Item>
std::vector<Item> ReadNamedValues(const JsonValue& json, const char* name_key) {
  return ReadDistinct<Item>(OptionalItems(json), name_key, [](auto& name, const JsonValue& item) {
    return Item{name, item["value"].Unsigned()};
  });
}

std::vector<std::string> ReadNames(const JsonValue& json) {
  std::vector<std::string> names;
  for (const JsonValue& name : OptionalItems(json)) names.push_back(name.Text());
  std::ranges::sort(names);
  return names;
}

CrateRun ReadCrate(const JsonValue& json) {
  CrateRun run{.crate = {.name = json["name"].Text(),
                         .version = json["version"].Text(),
                         .role = json["role"].Text()},
               .label = json["label"].Text(),
               .start_time = json["start_time"].Unsigned(),
               .wall_time = ReadDuration(json["wall_time"]),
               .total_time = ReadDuration(json["total_time"]),
               .self_time = ReadDuration(json["self_time"]),
               .sections = ReadNamedValues<Section>(json["sections"], "name"),
               .dependencies = ReadNames(json["dependencies"]),
               .mode = OptionalText(json["mode"]),
               .package = OptionalText(json["package"]),
               .cpu_time = NumberOr(json["cpu_time"], 0),
               .is_own = json["own"].is_present() && json["own"].Boolean(),
               .run_id = OptionalText(json["run_id"])};
  if (json["costly_events"].is_present()) run.costly_events = ReadNames(json["costly_events"]);
  return run;
}

Grouping ReadGrouping(const JsonValue& json) {
  const auto* found = std::ranges::find(kGroupingNames, json.Text());
  if (found != kGroupingNames.end()) return static_cast<Grouping>(found - kGroupingNames.begin());
  json.Reject("a grouping that this release knows");
  return Grouping::kLabel;
}

// The keys that a summary and an aggregate share.
Summary ReadHead(const JsonValue& json) {
  Summary summary;
  if (json["unit"].is_present()) summary.unit.name = json["unit"].Text();
  if (json["by"].is_present()) summary.grouping = ReadGrouping(json["by"]);
  if (const JsonValue compiler = json["compiler"]; compiler.is_present()) {
    summary.compiler = compiler.Text();
    if (summary.compiler != kRustc && summary.compiler != kClang) compiler.Reject("rustc or clang");
  }
  for (const JsonValue& item : OptionalItems(json["diagnostics"])) {
    summary.diagnostics.push_back({.code = item["code"].Text(), .message = item["message"].Text()});
  }
  return summary;
}

Summary ReadFields(const JsonValue& json) {
  Summary summary = ReadHead(json);
  WaitingTimes waiting;
  if (json["cpu_time"].is_present()) {
    summary.cpu_time = json["cpu_time"].Unsigned();
    summary.is_cpu_time_estimated = json["cpu_time_is_estimated"].Boolean();
    summary.outside_compiler = ReadNamedValues<Section>(json["outside_compiler"], "name");
    waiting.emplace();
    for (auto& [label, time] : ReadNamedValues<Section>(json["waiting"], "name"))
      (*waiting)[label] = time;
  }
  summary.rows =
      ReadDistinct<SummaryRow>(json["query_data"].Items(), "label",
                               [&](auto&, const JsonValue& row) { return ReadRow(row, waiting); });
  SortRows(summary.rows);
  summary.artifact_sizes = ReadNamedValues<ArtifactSize>(json["artifact_sizes"], "label");
  std::ranges::sort(summary.artifact_sizes, {}, &ArtifactSize::label);
  summary.sections = ReadNamedValues<Section>(json["sections"], "name");
  summary.macros = ReadNamedValues<Section>(json["macros"], "name");
  summary.total_time = ReadDuration(json["total_time"]);
  if (json["remainder"].is_present()) summary.remainder = ReadRow(json["remainder"], waiting);
  if (json["wall_time"].is_present()) summary.wall_time = ReadDuration(json["wall_time"]);
  if (json["event_count"].is_present()) summary.event_count = json["event_count"].Unsigned();
  if (json["metadata"].is_present()) summary.metadata = ReadMetadata(json["metadata"]);
  for (const JsonValue& run : OptionalItems(json["crates"]))
    summary.crates.push_back(ReadCrate(run));
  return summary;
}

std::vector<Summary> ReadAggregate(const JsonValue& json) {
  std::vector<Summary> runs;
  for (const JsonValue& run : OptionalItems(json["runs"])) runs.push_back(ReadFields(run));
  if (!runs.empty()) return runs;

  Summary blank = ReadHead(json);
  Diagnostics diagnostics = std::exchange(blank.diagnostics, {});
  EraseDiagnostics(diagnostics, "single_run");
  diagnostics.push_back(Diagnose("estimated_runs",
                                 "an aggregate was saved without its runs, so their scatter is "
                                 "estimated, and its crates, counts and artifacts are unknown"));
  runs = saved::EstimateRuns(json, blank);
  if (!runs.empty()) runs.front().diagnostics = std::move(diagnostics);
  return runs;
}

}  // namespace

void saved::WriteSummaryFields(JsonWriter& json, const Summary& summary) {
  const auto write_row = [&](const SummaryRow& row) { WriteRowFields(json, row, summary); };
  WriteFormatVersionField(json);
  json.Field("unit", summary.unit.name);
  json.Field("by", NameOf(summary.grouping));
  json.Field("compiler", summary.compiler);
  json.Key("query_data").Objects(summary.rows, write_row);
  if (summary.remainder) json.Key("remainder").Object([&] { write_row(*summary.remainder); });
  json.Key("artifact_sizes").Objects(summary.artifact_sizes, [&](const ArtifactSize& artifact) {
    json.Field("label", artifact.label);
    json.Field("value", artifact.value);
  });
  WriteDuration(json.Key("total_time"), summary.total_time);
  json.Key("wall_time");
  summary.wall_time ? WriteDuration(json, *summary.wall_time) : json.Value(std::nullopt);
  json.Field("event_count", summary.event_count);
  WriteSections(json, "sections", summary.sections);
  if (summary.cpu_time) WriteCpuFields(json, summary);
  if (!summary.macros.empty()) WriteSections(json, "macros", summary.macros);
  json.Key("metadata");
  summary.metadata ? WriteMetadata(json, *summary.metadata) : json.Value(std::nullopt);
  json.Key("crates").Objects(summary.crates, [&](const auto& run) { WriteCrateFields(json, run); });
  WriteDiagnosticsField(json, summary.diagnostics);
}

absl::StatusOr<saved::Runs> saved::ReadRuns(SharedSource source, const ReadOptions& options) {
  ASSIGN_OR_RETURN(const Decompressed input, Decompress(std::move(source), options));
  const std::string& name = input.source->name();
  ASSIGN_OR_RETURN(const std::string text, ReadText(*input.source, options.limits));
  ASSIGN_OR_RETURN(const JsonValue json, JsonValue::Parse(text, name));
  RETURN_IF_ERROR(CheckFormatVersion(json, name));
  Runs runs{.is_aggregate = json["run_count"].is_present()};
  runs.summaries = runs.is_aggregate ? ReadAggregate(json) : std::vector{ReadFields(json)};
  if (const absl::Status status = json.status(); !status.ok()) {
    return Reworded(status, Prose(status, "; is this the output of `",
                                  runs.is_aggregate ? "aggregate" : "summarize", " --json`?"));
  }
  return runs;
}

absl::Status saved::NotOneSummary(std::string_view name) {
  return InFile(name, FailedPrecondition("this is an aggregate of runs, which only `diff` and "
                                         "`aggregate` take, and not one summary"));
}

absl::Status WriteSummaryJson(const Summary& summary, Sink& sink) {
  JsonWriter json(sink);
  json.Object([&] { saved::WriteSummaryFields(json, summary); });
  return json.Finish();
}

absl::StatusOr<Summary> ReadSummaryJson(SharedSource source, const ReadOptions& options) {
  const std::string name = source != nullptr ? source->name() : "";
  ASSIGN_OR_RETURN(saved::Runs runs, saved::ReadRuns(std::move(source), options));
  if (runs.is_aggregate) return saved::NotOneSummary(name);
  return std::move(runs.summaries.front());
}

}  // namespace perfkit
