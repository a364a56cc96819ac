// Stored profiles as a table and as JSON.

#include "base/status.h"
#include "base/table/builder.h"
#include "base/text/json_writer.h"
#include "model/format_version.h"
#include "perfkit/base/table_writer.h"
#include "perfkit/storage/profile_store.h"

namespace perfkit {

Table ToTable(std::span<const StoredProfile> profiles) {
  TableBuilder table({{"artifact", "Artifact"},
                      {"benchmark", "Benchmark"},
                      {"profile", "Profile"},
                      {"scenario", "Scenario"},
                      {"collection", "Collection", Measure::kId},
                      {"target", "Target"},
                      {"backend", "Backend"},
                      {"frontend_threads", "Threads", Measure::kId},
                      {"size", "Size", Measure::kBytes},
                      {"key", "Key"}});
  for (const auto& [id, key, size] : profiles) {
    std::vector<Cell> row = {id.artifact, id.benchmark, NameOf(id.profile), NameOf(id.scenario)};
    if (const auto* current = std::get_if<TargetLayout>(&id.layout)) {
      row.insert(row.end(), {std::nullopt, current->target, NameOf(current->backend),
                             current->frontend_threads});
    } else {
      row.insert(row.end(), {std::get<LegacyLayout>(id.layout).collection, std::nullopt,
                             std::nullopt, std::nullopt});
    }
    row.insert(row.end(), {size, key});
    table.AddRow(row);
  }
  return std::move(table).Finish();
}

absl::Status WriteStoredProfilesJson(std::span<const StoredProfile> profiles, Sink& sink) {
  StringSink rows;
  RETURN_IF_ERROR(WriteTable(ToTable(profiles), {.format = Format::kJson}, rows));
  JsonWriter json(sink);
  json.Object([&] {
    WriteFormatVersionField(json);
    json.Key("profiles").Raw(Trimmed(rows.bytes()));
  });
  return json.Finish();
}

}  // namespace perfkit
