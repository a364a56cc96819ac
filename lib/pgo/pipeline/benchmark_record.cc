#include "pgo/pipeline/benchmark_record.h"

#include "base/io/files.h"
#include "base/status.h"
#include "base/text/json_reader.h"
#include "model/format_version.h"
#include "perfkit/base/atomic_file.h"

namespace perfkit::pgo {
namespace {

constexpr std::pair<std::string_view, uint64_t BenchmarkRun::*> kFields[] = {
    {"wall_nanoseconds", &BenchmarkRun::wall_nanoseconds},
    {"user_nanoseconds", &BenchmarkRun::user_nanoseconds},
    {"system_nanoseconds", &BenchmarkRun::system_nanoseconds},
    {"peak_memory_bytes", &BenchmarkRun::peak_memory_bytes}};

}  // namespace

void WriteRuns(JsonWriter& json, const std::vector<BenchmarkRun>& runs) {
  json.Objects(runs, [&](const BenchmarkRun& run) {
    for (const auto& [key, field] : kFields) json.Field(key, run.*field);
    if (run.instructions > 0) json.Field("instructions", run.instructions);
  });
}

absl::Status SaveRecord(const BenchmarkRecord& record, const std::filesystem::path& path) {
  StringSink text;
  JsonWriter json(text);
  json.Object([&] {
    WriteFormatVersionField(json);
    json.Field("subject", record.subject);
    json.Field("sitting", record.sitting);
    if (record.is_unfinished) json.Field("unfinished", true);
    WriteRuns(json.Key("runs"), record.runs);
  });
  RETURN_IF_ERROR(json.Finish());
  RETURN_IF_ERROR(CreateFolders(path.parent_path()));
  return WriteFile(path, text.bytes());
}

absl::StatusOr<std::optional<BenchmarkRecord>> LoadRecord(const std::filesystem::path& path) {
  const absl::StatusOr<std::string> text = ReadFile(path);
  if (!text.ok() && !IsFaultOfInput(text.status())) return text.status();
  const auto json = JsonValue::Parse(text.value_or(""), path.native());
  if (!json.ok() || !CheckFormatVersion(*json, path.native()).ok()) return std::nullopt;
  BenchmarkRecord record{.subject = (*json)["subject"].Text(),
                         .sitting = (*json)["sitting"].Text(),
                         .is_unfinished = (*json)["unfinished"].is_present()};
  for (const JsonValue& item : (*json)["runs"].Items()) {
    BenchmarkRun& run = record.runs.emplace_back();
    for (const auto& [key, field] : kFields) run.*field = item[key].Unsigned();
    if (item["instructions"].is_present()) run.instructions = item["instructions"].Unsigned();
  }
  if (!json->status().ok() || record.runs.empty()) return std::nullopt;
  return record;
}

}  // namespace perfkit::pgo
