#include "analysis/build/source_evidence.h"

#include <algorithm>
#include <set>

#include "base/status.h"
#include "model/diagnostic_codes.h"
#include "parsers/compressed_names.h"
#include "parsers/cxx/sources.h"
#include "parsers/saved/scan_file.h"

namespace perfkit {
namespace {

absl::Status ReadKeptScans(const ReadOptions& options, RecordedBuild& build) {
  const std::filesystem::path path = saved::ScanFileOf(build);
  ASSIGN_OR_RETURN(SharedSource source,
                   OpenFile(FindMaybeCompressed(path).value_or(path), options));
  return saved::ReadScans(std::move(source), options, build.files);
}

void CheckSources(const BuildEvidence& evidence, Diagnostics& diagnostics) {
  std::vector<std::string> unread;
  for (size_t index = 0; index < evidence.steps.size(); ++index) {
    const RecordedStep& step = evidence.build.steps[index];
    const bool is_read = step.source && evidence.build.files[*step.source].is_scanned;
    if (step.is_own && !is_read && !evidence.steps[index].header_times.empty())
      unread.push_back(step.crate.name);
  }
  if (unread.empty()) return;
  diagnostics.push_back(Diagnose(
      "no_sources", "there is no advice on the includes of ", SomeOf(unread),
      ", since that takes their text and their commands; `perfkit record` keeps what it needs"));
}

}  // namespace

absl::Status AddSourceEvidence(const StringPool& traced, const ReadOptions& options,
                               BuildEvidence& evidence, Diagnostics& diagnostics) {
  RecordedBuild& build = evidence.build;
  if (!build.run_id.empty() && !build.files.empty()) {
    const absl::Status read = ReadKeptScans(options, build);
    if (!read.ok() && !IsFaultOfInput(read)) return read;
    if (!read.ok()) diagnostics.push_back(Diagnose("skipped_file", "skipped ", read));
  }
  std::map<std::string, uint32_t> indexes;
  for (uint32_t file = 0; file < build.files.size(); ++file) indexes[build.files[file].path] = file;
  for (size_t index = 0; index < build.steps.size(); ++index) {
    RecordedStep& step = build.steps[index];
    // -MMD lists no library's headers.
    std::set<uint32_t> headers(step.headers.begin(), step.headers.end());
    for (auto& [file, time] : evidence.steps[index].header_times) {
      const auto [known, is_new] = indexes.try_emplace(traced[file], build.files.size());
      if (is_new) build.files.push_back({.path = traced[file]});
      file = known->second;
      if (!step.headers.empty()) headers.insert(file);
    }
    step.headers.assign(headers.begin(), headers.end());
    if (const auto changed = indexes.find(step.changed); changed != indexes.end())
      evidence.edited_files.insert(changed->second);
  }
  if (build.run_id.empty()) RETURN_IF_ERROR(cxx::ScanSources(build, options.monitor));
  CheckSources(evidence, diagnostics);
  return absl::OkStatus();
}

}  // namespace perfkit
