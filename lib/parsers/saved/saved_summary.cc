#include "perfkit/parsers/saved_summary.h"

#include <algorithm>
#include <utility>

#include "base/json_reader.h"
#include "base/json_writer.h"
#include "base/reading.h"
#include "base/status.h"
#include "base/string_pool.h"
#include "model/diagnostics_json.h"
#include "model/duration_json.h"
#include "model/metadata_json.h"
#include "model/summary_columns.h"
#include "perfkit/base/compression.h"

namespace perfkit {
namespace {

// Rises only when older readers would misread a file. Added keys leave it alone.
constexpr uint64_t kFormatVersion = 1;

void WriteRowFields(JsonWriter& json, const SummaryRow& row) {
  json.Field("label", row.label);
  for (const SummaryColumn& column : kSummaryColumns) {
    json.Key(column.key);
    column.is_cost ? WriteDuration(json, row.*column.figure) : json.Value(row.*column.figure);
  }
}

void WriteFields(JsonWriter& json, const Summary& summary) {
  json.Field("format_version", kFormatVersion);
  json.Field("unit", summary.unit.name);
  json.Key("query_data").Objects(summary.rows, [&](const auto& row) { WriteRowFields(json, row); });
  if (summary.remainder) {
    json.Key("remainder").Object([&] { WriteRowFields(json, *summary.remainder); });
  }
  json.Key("artifact_sizes").Objects(summary.artifact_sizes, [&](const ArtifactSize& artifact) {
    json.Field("label", artifact.label);
    json.Field("value", artifact.value);
  });
  WriteDuration(json.Key("total_time"), summary.total_time);
  json.Key("wall_time");
  summary.wall_time ? WriteDuration(json, *summary.wall_time) : json.Value(std::nullopt);
  json.Field("event_count", summary.event_count);
  json.Key("sections").Objects(summary.sections, [&](const Section& section) {
    json.Field("name", section.name);
    json.Field("value", section.value);
  });
  json.Key("metadata");
  summary.metadata ? WriteMetadata(json, *summary.metadata) : json.Value(std::nullopt);
  WriteDiagnosticsField(json, summary.diagnostics);
}

std::vector<JsonValue> OptionalItems(const JsonValue& json) {
  return json.is_present() ? json.Items() : std::vector<JsonValue>();
}

SummaryRow ReadRow(const JsonValue& json) {
  SummaryRow row{.label = json["label"].Text()};
  for (const SummaryColumn& column : kSummaryColumns) {
    // Older releases of measureme lack some columns.
    const JsonValue value = json[column.key];
    if (!value.is_present() && column.figure != &SummaryRow::self_time) continue;
    row.*column.figure = column.is_cost ? ReadDuration(value) : value.Unsigned();
  }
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

Summary ReadFields(const JsonValue& json) {
  Summary summary;
  summary.rows = ReadDistinct<SummaryRow>(json["query_data"].Items(), "label",
                                          [](auto&, const JsonValue& row) { return ReadRow(row); });
  SortRows(summary.rows);
  summary.artifact_sizes = ReadNamedValues<ArtifactSize>(json["artifact_sizes"], "label");
  std::ranges::sort(summary.artifact_sizes, {}, &ArtifactSize::label);
  summary.sections = ReadNamedValues<Section>(json["sections"], "name");
  summary.total_time = ReadDuration(json["total_time"]);

  if (json["unit"].is_present()) summary.unit.name = json["unit"].Text();
  if (json["remainder"].is_present()) summary.remainder = ReadRow(json["remainder"]);
  if (json["wall_time"].is_present()) summary.wall_time = ReadDuration(json["wall_time"]);
  if (json["event_count"].is_present()) summary.event_count = json["event_count"].Unsigned();
  if (json["metadata"].is_present()) summary.metadata = ReadMetadata(json["metadata"]);
  for (const JsonValue& item : OptionalItems(json["diagnostics"])) {
    summary.diagnostics.push_back({.code = item["code"].Text(), .message = item["message"].Text()});
  }
  return summary;
}

}  // namespace

absl::Status WriteSummaryJson(const Summary& summary, Sink& sink) {
  JsonWriter json(sink);
  json.Object([&] { WriteFields(json, summary); });
  return json.Finish();
}

absl::StatusOr<Summary> ReadSummaryJson(SharedSource source, const ReadOptions& options) {
  ASSIGN_OR_RETURN(const Decompressed input, Decompress(std::move(source), options));
  const std::string& name = input.source->name();
  ASSIGN_OR_RETURN(const std::string text, ReadText(*input.source, options.limits));
  ASSIGN_OR_RETURN(const JsonValue json, JsonValue::Parse(text, name));
  if (const JsonValue version = json["format_version"];
      version.is_present() && version.Unsigned() > kFormatVersion) {
    return InFile(name, FailedPrecondition("the summary has format version ", version.Unsigned(),
                                           ", and up to ", kFormatVersion,
                                           " can be read; use a newer perfkit"));
  }
  Summary summary = ReadFields(json);
  if (const absl::Status status = json.status(); !status.ok()) {
    return Reworded(status, Cat(status.message(), "; is this the output of `summarize --json`?"));
  }
  return summary;
}

}  // namespace perfkit
