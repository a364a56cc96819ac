// From what the caller named to the files to parse, and what to do when one is bad.

#include <map>
#include <set>
#include <utility>

#include "base/files.h"
#include "base/status.h"
#include "model/diagnostic_codes.h"
#include "parsers/callgrind/file_parser.h"
#include "parsers/callgrind/recognition.h"
#include "parsers/callgrind/run_folder.h"
#include "parsers/callgrind/triggers.h"
#include "perfkit/base/compression.h"
#include "perfkit/parsers/callgrind.h"

namespace perfkit {
namespace callgrind {
namespace {

namespace fs = std::filesystem;

struct File {
  enum class Origin : uint8_t { kNamed, kFound, kRun };

  CostInput input;
  Origin origin = Origin::kNamed;
};

absl::StatusOr<Decompressed> Open(const CostInput& input, const ReadOptions& options) {
  if (const auto* source = std::get_if<SharedSource>(&input)) {
    if (*source == nullptr) return InvalidArgument("an input is null");
    return Decompress(*source, options);
  }
  ASSIGN_OR_RETURN(SharedSource source, OpenFile(std::get<fs::path>(input), options));
  return Decompress(std::move(source), options);
}

class Reader {
 public:
  explicit Reader(const ReadOptions& options) : options_(&options), profile_(options.limits) {}

  absl::StatusOr<CostProfile> Read(const std::vector<CostInput>& inputs) && {
    if (inputs.empty()) return InvalidArgument("there is no input to read");
    size_t distinct = 0;
    for (const CostInput& input : inputs) {
      if (!IsNew(input)) continue;
      ++distinct;
      RETURN_IF_ERROR(List(input));
    }
    for (const File& file : files_) RETURN_IF_ERROR(ReadOrSkip(file));
    if (profile_.parts().empty()) {
      RETURN_IF_ERROR(first_error_);
      return InFile(last_folder_.native(),
                    FailedPrecondition("this folder holds no Callgrind or Cachegrind profile"));
    }
    NoteUnfinishedProcesses();
    ASSIGN_OR_RETURN(CostProfile profile, std::move(profile_).Finish());
    if (distinct == 1) profile.run = std::move(run_);
    profile.is_partial = !first_error_.ok();
    profile.diagnostics.insert(profile.diagnostics.begin(), notes_.begin(), notes_.end());
    return profile;
  }

 private:
  // A file or folder counts once, however often and by whatever path it is named.
  bool IsNew(const CostInput& input) {
    const auto* path = std::get_if<fs::path>(&input);
    return path == nullptr || seen_.insert(AbsolutePath(*path).value_or(*path)).second;
  }

  absl::Status List(const CostInput& input) {
    const auto* path = std::get_if<fs::path>(&input);
    if (path == nullptr || !IsFolder(*path)) {
      files_.push_back({input});
      return absl::OkStatus();
    }
    last_folder_ = *path;
    if (Exists(*path / kRecordName)) return ListRun(*path);
    if (Exists(*path / kUnfinishedName)) {
      return InFile(path->native(), FailedPrecondition("the run in this folder did not finish; its "
                                                       "files are in ",
                                                       *path / kUnfinishedName));
    }
    ASSIGN_OR_RETURN(const std::vector<fs::path> found, ListFiles(*path, Depth::kTopLevel));
    for (const fs::path& file : found) {
      if (IsNew(file)) files_.push_back({file, File::Origin::kFound});
    }
    return absl::OkStatus();
  }

  absl::Status ListRun(const fs::path& folder) {
    ASSIGN_OR_RETURN(RunFolder run, ReadRunFolder(folder, *options_));
    for (const std::string& name : run.profiles) {
      if (IsNew(folder / name)) files_.push_back({folder / name, File::Origin::kRun});
    }
    notes_.insert(notes_.end(), run.diagnostics.begin(), run.diagnostics.end());
    if (Exists(folder / kUnfinishedName)) {
      notes_.push_back(Diagnose("stale_run", "the latest run in ", folder,
                                " did not finish; these counts are of the one before"));
    }
    run_ = std::move(run.record);
    return absl::OkStatus();
  }

  absl::Status ReadOrSkip(const File& file) {
    const size_t parts_before = profile_.parts().size();
    const absl::Status status = ReadFile(file);
    if (status.ok() || absl::IsCancelled(status) || absl::IsInvalidArgument(status)) return status;
    const bool has_parts = profile_.parts().size() > parts_before;
    const bool is_needed = files_.size() == 1 || file.origin == File::Origin::kRun;
    if (!options_->recover && is_needed) return is_damaged_ ? Recoverable(status) : status;
    first_error_.Update(status);
    if (options_->recover && has_parts) {
      notes_.push_back(Diagnose("damaged_file", status.message(), "; what came before is kept"));
    } else {
      profile_.DropPartsFrom(parts_before);
      notes_.push_back(Diagnose("skipped_file", status.message(), "; the file is left out"));
    }
    return absl::OkStatus();
  }

  absl::Status ReadFile(const File& file) {
    is_damaged_ = false;
    ASSIGN_OR_RETURN(const Decompressed opened, Open(file.input, *options_));
    const Source& source = *opened.source;
    if (!StartsAsOutput(source)) {
      // Logs lie beside profiles, and --separate-threads leaves one file empty.
      const bool is_stray =
          file.origin == File::Origin::kFound ||
          (file.origin == File::Origin::kNamed && source.size() == 0 && HasThreadFile(file.input));
      if (is_stray) return absl::OkStatus();
      return InFile(source.name(),
                    DataLoss(source.size() == 0
                                 ? "the profile is cut off: the file is empty"
                                 : "this is not Callgrind or Cachegrind output, as UTF-8 text"));
    }
    const absl::Status status = ParseFile(source, *options_, profile_);
    is_damaged_ = absl::IsDataLoss(status);
    return opened.damage.ok() || absl::IsCancelled(status) ? status : opened.damage;
  }

  bool HasThreadFile(const CostInput& input) const {
    const auto* path = std::get_if<fs::path>(&input);
    return path != nullptr && files_.size() > 1 && Exists(Cat(*path, "-01"));
  }

  void NoteUnfinishedProcesses() {
    if (run_ || !first_error_.ok()) return;  // They have said so already.
    std::map<std::optional<uint64_t>, const CostPart*> unfinished;
    for (const CostPart& part : profile_.parts()) unfinished.emplace(part.pid, &part);
    for (const CostPart& part : profile_.parts()) {
      if (CanBeLast(part)) unfinished.erase(part.pid);
    }
    for (const auto& [pid, part] : unfinished) {
      notes_.push_back(Diagnose("unfinished_process", part->source,
                                " stops before its program's end: the rest is in other "
                                "files, or the profile is cut off"));
    }
  }

  const ReadOptions* options_;
  std::set<fs::path> seen_;
  std::vector<File> files_;
  fs::path last_folder_;
  ProfileBuilder profile_;
  std::optional<RunRecord> run_;
  Diagnostics notes_;
  absl::Status first_error_;
  bool is_damaged_ = false;  // Whether `recover` could get past the latest file's error.
};

}  // namespace
}  // namespace callgrind

absl::StatusOr<CostProfile> ReadCallgrind(const std::vector<CostInput>& inputs,
                                          const ReadOptions& options) {
  return callgrind::Reader(options).Read(inputs);
}

}  // namespace perfkit
