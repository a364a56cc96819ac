// A run's folder: Valgrind's files, and a record that lists them and is written last.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "base/text/json_reader.h"
#include "base/text/json_writer.h"
#include "perfkit/base/read_options.h"
#include "perfkit/model/costs.h"

namespace perfkit::callgrind {

inline constexpr std::string_view kRecordName = "valgrind-run.json";
// Where Valgrind writes until the run has succeeded.
inline constexpr std::string_view kUnfinishedName = "unfinished-run";
// In there, why the run failed.
inline constexpr std::string_view kErrorName = "error.txt";

struct RunFolder {
  RunRecord record;
  // Plain names, without a folder.
  std::vector<std::string> profiles;
  std::vector<std::string> other_files;
  Diagnostics diagnostics;
};

absl::StatusOr<RunFolder> ReadRunFolder(const std::filesystem::path& folder,
                                        const ReadOptions& options);
absl::Status WriteRunFolderRecord(const std::filesystem::path& folder, const RunFolder& run);

// " (the first line of the latest run's error)", or nothing if it left none.
std::string WhyUnfinished(const std::filesystem::path& folder);

// What the record and a report's JSON have in common.
std::vector<std::string> ReadTexts(const JsonValue& list);
RunRecord ReadRecordFields(const JsonValue& json);
FunctionName ReadNameFields(const JsonValue& json);
Diagnostics ReadDiagnosticsField(const JsonValue& json);
void WriteRecordFields(JsonWriter& json, const RunRecord& record);
void WriteNameFields(JsonWriter& json, const FunctionName& name);

}  // namespace perfkit::callgrind
