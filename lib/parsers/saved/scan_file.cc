#include "parsers/saved/scan_file.h"

#include <array>
#include <utility>

#include "base/io/reading.h"
#include "base/status.h"
#include "model/format_version.h"
#include "parsers/recording_folder.h"
#include "perfkit/base/compression.h"

namespace perfkit::saved {
namespace {

// By Provision.
constexpr std::array<std::string_view, 3> kProvisionKeys = {"declares", "defines", "types"};

void WriteFileFields(JsonWriter& json, const SourceFile& file) {
  json.Field("path", file.path);
  if (!file.is_scanned) return;
  json.Key("includes").Objects(file.includes, [&](const SourceFile::Include& include) {
    json.Field("spelled", include.spelled);
    json.Field("line", include.line);
    json.Key("files").Values(include.files);
    if (include.must_stay) json.Field("must_stay", true);
  });
  for (size_t provision = 0; provision < kProvisionKeys.size(); ++provision) {
    json.Key(kProvisionKeys[provision]).Object([&] {
      for (const auto& [name, definition] : file.definitions) {
        if (definition.provision == static_cast<Provision>(provision))
          json.Field(name, definition.line);
      }
    });
  }
  json.Key("mentions").Object([&] {
    for (const auto& [name, line] : file.mentions) json.Field(name, line);
  });
  json.Key("configured_by").Values(file.configured_by);
  if (file.may_run_at_start) json.Field("may_run_at_start", true);
}

std::vector<uint32_t> FilesIn(const JsonValue& list, size_t file_count) {
  std::vector<uint32_t> files;
  for (const JsonValue& index : list.Items())
    files.push_back(static_cast<uint32_t>(index.Below(file_count, "one of the files")));
  return files;
}

void ReadScan(const JsonValue& json, size_t file_count, SourceFile& file) {
  file.is_scanned = true;
  file.configured_by = FilesIn(json["configured_by"], file_count);
  file.may_run_at_start = json["may_run_at_start"].is_present();
  for (const JsonValue& include : json["includes"].Items()) {
    file.includes.push_back({.spelled = include["spelled"].Text(),
                             .line = include["line"].Unsigned(),
                             .files = FilesIn(include["files"], file_count),
                             .must_stay = include["must_stay"].is_present()});
  }
  for (size_t provision = 0; provision < kProvisionKeys.size(); ++provision) {
    const JsonValue names = json[kProvisionKeys[provision]];
    for (const std::string& name : names.Keys())
      file.definitions[name] = {names[name].Unsigned(), static_cast<Provision>(provision)};
  }
  const JsonValue mentions = json["mentions"];
  for (const std::string& name : mentions.Keys()) file.mentions[name] = mentions[name].Unsigned();
}

}  // namespace

std::filesystem::path ScanFileOf(const RecordedBuild& build) {
  return std::filesystem::path(build.folder) / Cat(kScanFilePrefix, build.run_id, ".json");
}

absl::Status WriteScans(const std::vector<SourceFile>& files, Sink& sink) {
  JsonWriter json(sink);
  json.Object([&] {
    WriteFormatVersionField(json);
    json.Key("files").Objects(files, [&](const SourceFile& file) { WriteFileFields(json, file); });
  });
  return json.Finish();
}

absl::Status ReadScans(SharedSource source, const ReadOptions& options,
                       std::vector<SourceFile>& files) {
  ASSIGN_OR_RETURN(const Decompressed input, Decompress(std::move(source), options));
  const std::string& name = input.source->name();
  ASSIGN_OR_RETURN(const std::string text, ReadText(*input.source, options.limits));
  ASSIGN_OR_RETURN(const JsonValue json, JsonValue::Parse(text, name));
  RETURN_IF_ERROR(CheckFormatVersion(json, name));
  const std::vector<JsonValue> items = json["files"].Items();
  if (items.size() != files.size()) json["files"].Reject("those of the build");
  RETURN_IF_ERROR(json.status());
  std::vector<SourceFile> scanned = files;
  for (size_t index = 0; index < items.size(); ++index) {
    if (items[index]["includes"].is_present()) ReadScan(items[index], files.size(), scanned[index]);
  }
  RETURN_IF_ERROR(json.status());
  files = std::move(scanned);
  return absl::OkStatus();
}

}  // namespace perfkit::saved
