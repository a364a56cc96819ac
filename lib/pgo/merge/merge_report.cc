#include "pgo/merge/merge_report.h"

#include "base/table/builder.h"
#include "base/text/text.h"
#include "model/diagnostics_json.h"
#include "model/format_version.h"
#include "perfkit/base/quantity.h"

namespace perfkit {

void pgo::WriteMergeFields(JsonWriter& json, const MergeResult& result) {
  json.Field("file_count", result.file_count);
  json.Field("raw_bytes", result.raw_bytes);
  json.Field("merged_bytes", result.merged_bytes);
  json.Field("folded_count", result.folded_count);
  json.Field("deleted_count", result.deleted_count);
  json.Field("tool", result.tool.empty() ? std::nullopt : std::optional(result.tool.native()));
  json.Key("skipped").Array(result.skipped, [&](const std::string& name) { json.Value(name); });
}

std::string pgo::MergeSentence(const MergeResult& result) {
  return Cat("merged ", Counted(result.file_count, "file"), " (", FormatBytes(result.raw_bytes),
             ") into ", FormatBytes(result.merged_bytes));
}

Table ToTable(const MergeResult& result) {
  TableBuilder table({{"file_count", "Files", Measure::kCount},
                      {"raw_bytes", "Raw size", Measure::kBytes},
                      {"merged_bytes", "Merged size", Measure::kBytes},
                      {"folded_count", "Folded", Measure::kCount},
                      {"skipped_count", "Skipped", Measure::kCount},
                      {"deleted_count", "Deleted", Measure::kCount},
                      {"tool", "Tool"}});
  table.AddRow({result.file_count, result.raw_bytes, result.merged_bytes, result.folded_count,
                result.skipped.size(), result.deleted_count,
                result.tool.empty() ? Cell(std::nullopt) : Cell(result.tool.native())});
  return std::move(table).Finish();
}

Document Describe(const MergeResult& result) { return {{ToTable(result)}}; }

absl::Status WriteMergeJson(const MergeResult& result, Sink& sink) {
  JsonWriter json(sink);
  json.Object([&] {
    WriteFormatVersionField(json);
    pgo::WriteMergeFields(json, result);
    WriteDiagnosticsField(json, result.diagnostics);
  });
  return json.Finish();
}

}  // namespace perfkit
