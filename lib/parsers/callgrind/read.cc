// From what the caller named to the files to parse, and what to do when one is bad.

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "absl/strings/ascii.h"
#include "base/containers.h"
#include "base/io/files.h"
#include "base/status.h"
#include "model/diagnostic_codes.h"
#include "parsers/callgrind/file_parser.h"
#include "parsers/callgrind/run_folder.h"
#include "parsers/callgrind/saved_report.h"
#include "parsers/callgrind/triggers.h"
#include "parsers/formats.h"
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

absl::Status NotAProfile(std::string_view name, bool is_empty) {
  return InFile(name,
                DataLoss(is_empty ? "the profile is cut off: the file is empty"
                                  : "this is not Callgrind or Cachegrind output, as UTF-8 text"));
}

// The name with 0 for each number, which is the same for the files of one run's processes.
std::string ShapeOf(const fs::path& file) {
  std::string shape = file.filename();
  std::ranges::replace_if(shape, absl::ascii_isdigit, '0');
  const auto repeats =
      std::ranges::unique(shape, [](char a, char b) { return a == '0' && a == b; });
  shape.erase(repeats.begin(), repeats.end());
  return shape;
}

bool IsNamedByValgrind(const fs::path& file) {
  const std::string name = file.filename();
  return name.starts_with("callgrind.out") || name.starts_with("cachegrind.out");
}

// Callgrind puts each dump but the last in a file of its own, named after its number.
bool IsSeparateDump(const CostPart& part) {
  const std::string name = Cat(fs::path(part.source).filename(), ".");
  const std::string number = Cat(".", part.part.value_or(0));
  return name.find(number + ".") != std::string::npos ||
         name.find(number + "-") != std::string::npos;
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
    NoteLostProfiles();
    if (profile_.parts().empty()) {
      RETURN_IF_ERROR(first_error_);
      return InFile(last_folder_.native(),
                    FailedPrecondition("this folder holds no Callgrind or Cachegrind profile"));
    }
    NoteUnfinishedProcesses();
    ASSIGN_OR_RETURN(CostProfile profile, std::move(profile_).Finish());
    if (distinct == 1) profile.run = std::move(run_);
    profile.is_partial = FindDiagnostic(notes_, "damaged_file") != nullptr ||
                         FindDiagnostic(notes_, "skipped_file") != nullptr;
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
      return InFile(path->native(), FailedPrecondition("the run in this folder did not finish",
                                                       WhyUnfinished(*path), "; its files are in ",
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
    Append(notes_, run.diagnostics);
    if (Exists(folder / kUnfinishedName)) {
      notes_.push_back(Diagnose("stale_run", "the latest run in ", folder, " did not finish",
                                WhyUnfinished(folder), "; these counts are of the one before"));
    }
    run_ = std::move(run.record);
    return absl::OkStatus();
  }

  absl::Status ReadOrSkip(const File& file) {
    const size_t parts_before = profile_.parts().size();
    is_damaged_ = false;
    const absl::Status status = ReadFile(file);
    if (!IsFaultOfInput(status)) return status;
    const bool is_needed = files_.size() == 1 || file.origin == File::Origin::kRun;
    if (!options_->recover && is_needed) return is_damaged_ ? Recoverable(status) : status;
    if (options_->recover && profile_.parts().size() > parts_before) {
      notes_.push_back(Diagnose("damaged_file", status, "; what came before is kept"));
    } else {
      profile_.DropPartsFrom(parts_before);
      NoteSkipped(status);
    }
    return absl::OkStatus();
  }

  void NoteSkipped(const absl::Status& error) {
    first_error_.Update(error);
    notes_.push_back(Diagnose("skipped_file", error, "; the file is left out"));
  }

  absl::Status ReadFile(const File& file) {
    ASSIGN_OR_RETURN(const OpenedInput opened, OpenAndRecognise(file.input, *options_));
    const Source& source = *opened.source;
    if (opened.content == Content::kCosts) {
      const absl::Status status = ReadProfile(source, file);
      return opened.damage.ok() || !(status.ok() || IsFaultOfInput(status)) ? status
                                                                            : opened.damage;
    }
    // --separate-threads leaves one file empty.
    if (source.size() == 0 && HasThreadFile(file)) return absl::OkStatus();
    // Logs lie beside profiles, and a report of them would count them twice.
    if (file.origin == File::Origin::kFound) {
      strays_.emplace(std::get<fs::path>(file.input), source.size() == 0);
      return absl::OkStatus();
    }
    if (!opened.is_json() || file.origin == File::Origin::kRun) {
      return NotAProfile(source.name(), source.size() == 0);
    }
    RETURN_IF_ERROR(opened.damage);
    return ReadReport(source);
  }

  absl::Status ReadProfile(const Source& source, const File& file) {
    const size_t parts_before = profile_.parts().size();
    absl::Status status = ParseFile(source, *options_, profile_);
    is_damaged_ = absl::IsDataLoss(status);
    if (file.origin == File::Origin::kFound)
      shapes_.insert(ShapeOf(std::get<fs::path>(file.input)));
    // A run has said which processes did not finish, and whoever names one dump means that one.
    if (!status.ok() || file.origin == File::Origin::kRun) return status;
    for (const CostPart& part : std::span(profile_.parts()).subspan(parts_before)) {
      if (CanBeLast(part)) {
        finished_.insert(part.pid);
      } else if (file.origin == File::Origin::kFound || !IsSeparateDump(part)) {
        begun_.emplace(part.pid, part.source);
      }
    }
    return status;
  }

  // All of it or nothing, since its diagnostics come last.
  absl::Status ReadReport(const Source& source) {
    const size_t parts_before = profile_.parts().size();
    absl::StatusOr<SavedReport> report = ReadSavedReport(source, *options_, profile_);
    if (!report.ok()) {
      profile_.DropPartsFrom(parts_before);
      return report.status();
    }
    run_ = std::move(report->run);
    Append(notes_, report->diagnostics);
    return absl::OkStatus();
  }

  bool HasThreadFile(const File& file) const {
    const auto* path = std::get_if<fs::path>(&file.input);
    return path != nullptr && file.origin != File::Origin::kRun && files_.size() > 1 &&
           Exists(Cat(*path, "-01"));
  }

  // A killed process leaves an empty file, which only its name tells from any other.
  void NoteLostProfiles() {
    for (const auto& [path, is_empty] : strays_) {
      if (shapes_.contains(ShapeOf(path)) || (is_empty && IsNamedByValgrind(path))) {
        NoteSkipped(NotAProfile(path.native(), is_empty));
      }
    }
  }

  void NoteUnfinishedProcesses() {
    if (!first_error_.ok()) return;  // That may have been the rest.
    for (const auto& [pid, source] : begun_) {
      if (finished_.contains(pid)) continue;
      notes_.push_back(Diagnose("unfinished_process", source,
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

  // Of the files found in folders: those that are no profile, with whether each is empty, and the
  // shapes of the others' names.
  std::map<fs::path, bool> strays_;
  std::set<std::string> shapes_;
  // By process: its first file, and whether its end was read.
  std::map<std::optional<uint64_t>, std::string> begun_;
  std::set<std::optional<uint64_t>> finished_;
};

}  // namespace
}  // namespace callgrind

absl::StatusOr<CostProfile> ReadCallgrind(const std::vector<CostInput>& inputs,
                                          const ReadOptions& options) {
  return callgrind::Reader(options).Read(inputs);
}

}  // namespace perfkit
