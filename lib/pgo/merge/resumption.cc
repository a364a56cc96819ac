#include "pgo/merge/resumption.h"

#include "base/files.h"
#include "base/fingerprint.h"
#include "base/status.h"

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

absl::StatusOr<std::optional<MergeWork>> FindResumption(Turn& turn, const MergeInputs& inputs,
                                                        bool will_train) {
  Receipt& receipt = turn.receipt();
  if (receipt.empty()) return std::nullopt;
  ASSIGN_OR_RETURN(InputFiles left, FilesLeft(inputs, turn));
  MergeWork rest;
  for (InputFile& file : left.files) {
    const std::optional<FileStamp> stamp = FileStamp::Of(file.name);
    const bool is_merged = stamp && receipt.Has(FileMark(file.name, *stamp));
    (is_merged ? rest.merged_files : rest.files).push_back(std::move(file));
  }
  for (const SharedSource& source : inputs.sources) {
    ASSIGN_OR_RETURN(const std::string mark, SourceMark(*source));
    // Release 0.1.0 marked a source by its name alone.
    if (!receipt.Has(mark) && !receipt.Has(Fingerprint(source->name())))
      rest.sources.push_back(source);
  }

  if (turn.found_merged_inputs() || !rest.merged_files.empty()) return rest;
  // That merge was as good as over. If it made no claim, these may well be for a new one.
  const bool has_inputs = !rest.files.empty() || !inputs.sources.empty();
  if (!will_train && (!has_inputs || !receipt.ClaimFolders().empty())) return rest;
  receipt.Clear();
  return std::nullopt;
}

}  // namespace perfkit::pgo
