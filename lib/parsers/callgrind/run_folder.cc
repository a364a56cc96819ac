#include "parsers/callgrind/run_folder.h"

#include "base/io/files.h"
#include "base/io/reading.h"
#include "base/status.h"
#include "model/diagnostics_json.h"
#include "model/format_version.h"
#include "perfkit/base/atomic_file.h"

namespace perfkit::callgrind {
namespace {

void WriteTexts(JsonWriter& json, std::string_view key, const std::vector<std::string>& texts) {
  json.Key(key).Array(texts, [&](const std::string& text) { json.Value(text); });
}

// The next run in this folder deletes these, so none may lead out of it.
std::vector<std::string> ReadFileNames(const JsonValue& list) {
  std::vector<std::string> names = ReadTexts(list);
  for (const std::string& name : names) {
    if (name.empty() || name == "." || name == ".." ||
        name.find_first_of(std::string_view("/\0", 2)) != std::string::npos) {
      list.Reject("a list of plain file names");
    }
  }
  return names;
}

std::vector<RepeatedTotal> ReadRepeatedTotals(const JsonValue& list) {
  std::vector<RepeatedTotal> totals;
  for (const JsonValue& item : OptionalItems(list)) {
    RepeatedTotal total{.region = item["region"].Text(), .event = item["event"].Text()};
    for (const JsonValue& value : item["values"].Items()) total.values.push_back(value.Unsigned());
    if (total.values.size() < 2) item["values"].Reject("a list of two or more counts");
    totals.push_back(std::move(total));
  }
  return totals;
}

}  // namespace

std::string WhyUnfinished(const std::filesystem::path& folder) {
  const std::string error = ReadFile(folder / kUnfinishedName / kErrorName).value_or("");
  std::string_view line = std::string_view(error).substr(0, error.find('\n'));
  if (line.ends_with(':')) line = line.substr(0, line.rfind(';'));  // What it led to is left out.
  return line.empty() ? "" : Cat(" (", line, ")");
}

std::vector<std::string> ReadTexts(const JsonValue& list) {
  std::vector<std::string> texts;
  for (const JsonValue& item : list.Items()) texts.push_back(item.Text());
  return texts;
}

FunctionName ReadNameFields(const JsonValue& json) {
  return {json["object"].is_present() ? json["object"].Text() : "", json["file"].Text(),
          json["function"].Text()};
}

Diagnostics ReadDiagnosticsField(const JsonValue& json) {
  Diagnostics diagnostics;
  for (const JsonValue& item : json["diagnostics"].Items()) {
    diagnostics.push_back({item["code"].Text(), item["message"].Text()});
  }
  return diagnostics;
}

RunRecord ReadRecordFields(const JsonValue& json) {
  RunRecord record{.command = ReadTexts(json["command"]),
                   .valgrind = json["valgrind"].Text(),
                   .flags = ReadTexts(json["flags"]),
                   .variables = ReadTexts(json["variables"]),
                   .architecture = json["architecture"].Text(),
                   .cpu = json["cpu"].Text(),
                   .libc = json["libc"].Text(),
                   .repeats = json["repeats"].Unsigned(),
                   .repeated_totals = ReadRepeatedTotals(json["repeated_totals"])};
  for (const JsonValue& item : json["unstable"].Items()) {
    record.unstable.push_back({.region = item["region"].Text(),
                               .function = ReadNameFields(item),
                               .event = item["event"].Text(),
                               .least = item["least"].Unsigned(),
                               .most = item["most"].Unsigned()});
  }
  return record;
}

void WriteNameFields(JsonWriter& json, const FunctionName& name) {
  name.object.empty() ? json.Field("object", std::nullopt) : json.Field("object", name.object);
  json.Field("file", name.file);
  json.Field("function", name.name);
}

void WriteRecordFields(JsonWriter& json, const RunRecord& record) {
  WriteTexts(json, "command", record.command);
  json.Field("valgrind", record.valgrind);
  WriteTexts(json, "flags", record.flags);
  WriteTexts(json, "variables", record.variables);
  json.Field("architecture", record.architecture);
  json.Field("cpu", record.cpu);
  json.Field("libc", record.libc);
  json.Field("repeats", record.repeats);
  json.Key("unstable").Objects(record.unstable, [&](const UnstableFunction& unstable) {
    json.Field("region", unstable.region);
    WriteNameFields(json, unstable.function);
    json.Field("event", unstable.event);
    json.Field("least", unstable.least);
    json.Field("most", unstable.most);
  });
  json.Key("repeated_totals").Objects(record.repeated_totals, [&](const RepeatedTotal& total) {
    json.Field("region", total.region);
    json.Field("event", total.event);
    json.Key("values").Array(total.values, [&](uint64_t value) { json.Value(value); });
  });
}

absl::Status WriteRunFolderRecord(const std::filesystem::path& folder, const RunFolder& run) {
  StringSink text;
  JsonWriter json(text);
  json.Object([&] {
    WriteFormatVersionField(json);
    WriteRecordFields(json, run.record);
    WriteTexts(json, "profiles", run.profiles);
    WriteTexts(json, "other_files", run.other_files);
    WriteDiagnosticsField(json, run.diagnostics);
  });
  RETURN_IF_ERROR(json.Finish());
  return WriteFile(folder / kRecordName, text.bytes());
}

absl::StatusOr<RunFolder> ReadRunFolder(const std::filesystem::path& folder,
                                        const ReadOptions& options) {
  ASSIGN_OR_RETURN(const SharedSource source, OpenFile(folder / kRecordName, options));
  ASSIGN_OR_RETURN(const std::string text, ReadText(*source, options.limits));
  ASSIGN_OR_RETURN(const JsonValue json, JsonValue::Parse(text, source->name()));
  RETURN_IF_ERROR(CheckFormatVersion(json, source->name()));
  RunFolder run{.record = ReadRecordFields(json),
                .profiles = ReadFileNames(json["profiles"]),
                .other_files = ReadFileNames(json["other_files"]),
                .diagnostics = ReadDiagnosticsField(json)};
  RETURN_IF_ERROR(json.status());
  return run;
}

}  // namespace perfkit::callgrind
