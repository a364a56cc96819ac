#include "pgo/merge/resumption.h"

#include "base/containers.h"
#include "base/io/files.h"
#include "base/status.h"
#include "base/text/fingerprint.h"
#include "model/diagnostic_codes.h"

namespace perfkit::pgo {
namespace {

namespace fs = std::filesystem;

absl::StatusOr<InputFiles> FilesLeft(MergeInputs inputs, Turn& turn) {
  std::erase_if(inputs.paths, [&](const fs::path& path) {
    return !Exists(path) && turn.receipt().Has(PathMark(path));
  });
  return ListInputFiles(WithoutAbsent(std::move(inputs)), turn.output());
}

}  // namespace

absl::StatusOr<MergeWork> WorkLeft(Turn& turn, const MergeInputs& inputs) {
  const Receipt& receipt = turn.receipt();
  ASSIGN_OR_RETURN(InputFiles left, FilesLeft(inputs, turn));
  MergeWork rest;
  for (InputFile& file : left.files) {
    const std::optional<FileStamp> stamp = FileStamp::Of(file.name);
    const bool is_merged = stamp && receipt.Has(FileMark(file.name, *stamp));
    if (!is_merged && stamp && receipt.Has(UndeletedMark(file.name, *stamp))) {
      return InFile(
          file.name,
          FailedPrecondition("this file was merged, could not be deleted, and has changed since, "
                             "so its earlier runs would count twice; remove it, or leave it out"));
    }
    (is_merged ? rest.merged_files : rest.files).push_back(std::move(file));
  }
  for (const SharedSource& source : inputs.sources) {
    ASSIGN_OR_RETURN(const std::string mark, SourceMark(*source));
    // Release 0.1.0 marked a source by its name alone.
    if (!receipt.Has(mark) && !receipt.Has(Fingerprint(source->name())))
      rest.sources.push_back(source);
  }
  return rest;
}

absl::Status Recovery::Settle(const MergeInputs& inputs, Turn* own) {
  ASSIGN_OR_RETURN(Settlement settlement, SettleClaims(inputs, own));
  for (const auto& [output, files] : settlement.moved_back) {
    if (!files.empty()) Append(settled_.moved_back[output], files);
  }
  settled_.diagnostics = std::move(settlement.diagnostics);
  return absl::OkStatus();
}

MergeInputs Recovery::Complete(MergeInputs inputs) const {
  const auto own = settled_.moved_back.find(output_);
  if (own == settled_.moved_back.end()) return inputs;
  // A shell passes on a pattern that matches nothing.
  std::erase_if(inputs.paths, [](const fs::path& path) {
    return path.native().find_first_of("*?[") != std::string::npos &&
           WithoutAbsent({.paths = {path}}).paths.empty();
  });
  for (const std::string& file : own->second) {
    if (Exists(file)) inputs.paths.emplace_back(file);
  }
  return inputs;
}

absl::StatusOr<MergeResult> Recovery::Report(absl::StatusOr<MergeResult> result) const {
  Diagnostics diagnostics = settled_.diagnostics;
  for (const auto& [output, files] : settled_.moved_back) {
    diagnostics.push_back(Diagnose(
        "resumed_merge", "moved back ", Counted(files.size(), "file"), " that a stopped merge to ",
        output, " had set aside, starting with ", files.front(),
        output == output_ ? "; they are among the inputs"
                          : "; a name or a shell's pattern may have missed them"));
  }
  if (result.ok()) Append(result->diagnostics, diagnostics);
  if (result.ok() || diagnostics.empty()) return result;
  Prose message(result.status());
  for (const Diagnostic& each : diagnostics) message += Prose("\n  ", Quoted(each));
  return Reworded(result.status(), message);
}

}  // namespace perfkit::pgo
