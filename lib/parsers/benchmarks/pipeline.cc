// The benchmarks of a PGO pipeline, as its JSON and its work folder hold them.

#include "base/io/files.h"
#include "base/io/reading.h"
#include "model/diagnostic_codes.h"
#include "model/format_version.h"
#include "parsers/benchmarks/results.h"

namespace perfkit::benchmarks {
namespace {

constexpr const char* kRecordsFolder = "benchmarks";

void AddRuns(const JsonValue& runs, const std::string& benchmark, const std::string& build,
             std::vector<Figure>& figures) {
  const std::string name = Cat(benchmark, " (", build, ")");
  for (const JsonValue& run : runs.Items()) {
    const auto number = [&](const char* key) { return static_cast<double>(run[key].Unsigned()); };
    if (run["instructions"].is_present()) {
      figures.push_back(
          {{name, "instructions", "", false, build == "optimized", true}, number("instructions")});
      continue;
    }
    figures.push_back(
        {{name, "wall_time", "ns", false, build == "optimized"}, number("wall_nanoseconds")});
    figures.push_back(
        {{name, "cpu_time", "ns"}, number("user_nanoseconds") + number("system_nanoseconds")});
    figures.push_back({{name, "peak_memory", "bytes"}, number("peak_memory_bytes")});
  }
}

}  // namespace

bool StartsAsPipelines(std::string_view head) {
  return head.find("\"dry_run\":") != std::string_view::npos;
}

Results ReadPipelines(const JsonValue& json) {
  Results results{Harness::kPipeline};
  for (const JsonValue& benchmark : json["benchmarks"].Items()) {
    for (const char* build : {"baseline", "optimized"})
      AddRuns(benchmark[build], benchmark["name"].Text(), build, results.figures);
  }
  return results;
}

bool IsWorkFolder(const std::filesystem::path& folder) {
  return Exists(folder / "journal.json") && IsFolder(folder / kRecordsFolder);
}

absl::StatusOr<Results> ReadWorkFolder(const std::filesystem::path& folder,
                                       const ReadOptions& options) {
  Results results{Harness::kPipeline};
  ASSIGN_OR_RETURN(const auto files, ListFiles(folder / kRecordsFolder, Depth::kRecursive));
  for (const std::filesystem::path& file : files) {
    if (file.extension() != ".json") continue;
    ASSIGN_OR_RETURN(const SharedSource source, OpenFile(file, options));
    ASSIGN_OR_RETURN(const std::string text, ReadText(*source, options.limits));
    ASSIGN_OR_RETURN(const JsonValue json, JsonValue::Parse(text, source->name()));
    RETURN_IF_ERROR(CheckFormatVersion(json, source->name()));
    if (json["unfinished"].is_present()) {
      results.diagnostics.push_back(Diagnose("stale_run", "the latest try of the benchmark in ",
                                             file.native(), " did not finish; benchmark again"));
    }
    AddRuns(json["runs"], file.stem(), file.parent_path().filename(), results.figures);
    RETURN_IF_ERROR(json.status());
  }
  if (results.figures.empty())
    return InFile(folder.native(), NotFound("no benchmark has run in this work folder"));
  return results;
}

}  // namespace perfkit::benchmarks
