#include "parsers/saved/source_files.h"

#include <array>
#include <set>

namespace perfkit::saved {
namespace {

// By Provision.
constexpr std::array<std::string_view, 3> kProvisionKeys = {"declares", "defines", "types"};

void WriteFileFields(JsonWriter& json, const SourceFile& file) {
  json.Field("path", file.path);
  json.Field("own", file.is_own);
  if (file.made_by) json.Field("made_by", file.made_by);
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
}

void ReadScan(const JsonValue& json, size_t file_count, SourceFile& file) {
  file.is_scanned = true;
  for (const JsonValue& include : json["includes"].Items()) {
    file.includes.push_back({.spelled = include["spelled"].Text(),
                             .line = include["line"].Unsigned(),
                             .files = ReadFileIndexes(include["files"], file_count),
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

void WriteSourceFiles(JsonWriter& json, const std::vector<SourceFile>& files) {
  json.Objects(files, [&](const SourceFile& file) { WriteFileFields(json, file); });
}

std::vector<SourceFile> ReadSourceFiles(const JsonValue& json, size_t step_count) {
  const std::vector<JsonValue> items = json.Items();
  std::vector<SourceFile> files;
  files.reserve(items.size());
  for (const JsonValue& item : items) {
    SourceFile& file = files.emplace_back(
        SourceFile{.path = item["path"].Text(), .is_own = item["own"].Boolean()});
    if (item["made_by"].is_present()) file.made_by = item["made_by"].Below(step_count, "a step");
    if (item["includes"].is_present()) ReadScan(item, items.size(), file);
  }
  return files;
}

uint32_t ReadFileIndex(const JsonValue& json, size_t file_count) {
  return static_cast<uint32_t>(json.Below(file_count, "one of the files"));
}

std::vector<uint32_t> ReadFileIndexes(const JsonValue& json, size_t file_count) {
  std::set<uint32_t> indexes;
  for (const JsonValue& item : json.Items()) indexes.insert(ReadFileIndex(item, file_count));
  return {indexes.begin(), indexes.end()};
}

}  // namespace perfkit::saved
