#include "pgo/merge/gcc_profiles.h"

#include <algorithm>
#include <set>

#include "base/io/driver_files.h"
#include "base/io/files.h"
#include "base/io/little_endian.h"
#include "base/status.h"
#include "model/diagnostic_codes.h"
#include "perfkit/base/atomic_file.h"
#include "perfkit/base/compression.h"
#include "pgo/archive/archive.h"
#include "pgo/archive/tar_entries.h"
#include "pgo/merge/input_files.h"
#include "pgo/merge/profile_kind.h"

// A file starts with four words: its magic, GCC's version, a stamp of the compilation, and from
// GCC 12 a checksum of the object. Then each record has a tag and a length, and a tag of 0 ends it.

namespace perfkit::pgo {
namespace {

namespace fs = std::filesystem;

bool IsGcda(const fs::path& file) { return file.extension() == ".gcda"; }
bool IsArchive(const fs::path& file) {
  return file.filename().native().find(kGccArchiveSuffix) != std::string::npos;
}

bool LiesBelow(const fs::path& path, const fs::path& folder) {
  const fs::path way = path.lexically_relative(folder);
  return !way.empty() && way != "." && *way.begin() != "..";
}

// 12 for "B2", which is spelled backwards.
uint32_t MajorVersionIn(std::string_view start) {
  return start.size() < 8 ? 0 : static_cast<uint32_t>(((start[7] - 'A') * 10) + (start[6] - '0'));
}

// gcov-tool takes a file that is cut off, and makes up the rest. Says whether anything was counted.
absl::StatusOr<bool> CheckWhole(std::string_view bytes) {
  constexpr uint32_t kArcs = 0x01a10000;
  if (bytes.size() < 16 || !bytes.starts_with("adcg"))
    return DataLoss("this is no profile of GCC's");
  const bool is_in_bytes = MajorVersionIn(bytes) >= 12;
  bool has_counts = false;
  for (size_t at = is_in_bytes ? 16 : 12; at + 4 <= bytes.size();) {
    const auto tag = LoadLittleEndian<uint32_t>(bytes.data() + at);
    if (tag == 0) return has_counts;
    if (at + 8 > bytes.size()) break;
    // A negative length stands for that many zeros.
    const auto length = static_cast<int32_t>(LoadLittleEndian<uint32_t>(bytes.data() + at + 4));
    const size_t size = static_cast<size_t>(std::max(length, 0)) * (is_in_bytes ? 1 : 4);
    has_counts |= tag == kArcs &&
                  bytes.substr(at + 8, size).find_first_not_of('\0') != std::string_view::npos;
    at += 8 + size;
  }
  return DataLoss("the profile is cut off");
}

absl::StatusOr<TemporaryFolder> Scratch(const ReadOptions& options) {
  ASSIGN_OR_RETURN(const fs::path parent, AbsolutePath(options.temporary_directory));
  return TemporaryFolder::CreateIn(parent);
}

absl::Status WriteUnder(const fs::path& folder, const GcdaFiles& files) {
  for (const auto& [name, bytes] : files) {
    RETURN_IF_ERROR(CreateFolders((folder / name).parent_path()));
    RETURN_IF_ERROR(WriteFile(folder / name, bytes));
  }
  return absl::OkStatus();
}

// A folder in which one compilation's file comes twice has a run in each of its subfolders.
std::vector<std::pair<fs::path, GcdaFiles>> RunsIn(const fs::path& path, GcdaFiles files) {
  std::set<std::string> seen;
  const bool has_twins = std::ranges::any_of(files, [&](const auto& file) {
    return !seen.insert(Cat(fs::path(file.first).filename(), file.second.substr(0, 16))).second;
  });
  if (!has_twins || !IsFolder(path)) return {{path, std::move(files)}};
  std::map<fs::path, GcdaFiles> runs;
  for (auto& [name, bytes] : files) {
    const size_t rest = name.find('/') + 1;
    runs[path / name.substr(0, rest)][name.substr(rest)] = std::move(bytes);
  }
  return {runs.begin(), runs.end()};
}

class Sum {
 public:
  explicit Sum(const MergeOptions& options) : options_(&options) {}

  absl::Status Add(const fs::path& origin, GcdaFiles run) {
    GcdaFiles shared;
    for (auto& [name, bytes] : run) {
      if (const absl::Status fault = Check(name, bytes); !fault.ok()) {
        const absl::Status named =
            InFile((IsGcda(origin) ? origin : origin / name).native(), fault);
        if (!options_->skip_bad)
          return Reworded(named, Prose(named, "; ", remedy::Use("skip_bad"), " to merge the rest"));
        result_.skipped.push_back(IsGcda(origin) ? origin : origin / name);
        result_.diagnostics.push_back(Diagnose("skipped_file", "skipped ", named));
        continue;
      }
      ++result_.file_count;
      result_.raw_bytes += bytes.size();
      (files_.contains(name) ? shared : files_)[name] = std::move(bytes);
    }
    return shared.empty() ? options_->read.monitor.Check() : AddWithTool(shared);
  }

  absl::StatusOr<std::pair<GcdaFiles, MergeResult>> Finish() && {
    if (!has_counts_) return NoCounts();
    for (const auto& [name, bytes] : files_) result_.merged_bytes += bytes.size();
    return std::pair(std::move(files_), std::move(result_));
  }

 private:
  absl::Status Check(const std::string& name, const std::string& bytes) {
    ASSIGN_OR_RETURN(const bool has_counts, CheckWhole(bytes));
    const uint32_t version = MajorVersionIn(bytes);
    if (version_ != 0 && version != version_)
      return DataLoss("it is of GCC ", version, ", and the files before it of GCC ", version_);
    const auto earlier = files_.find(name);
    if (earlier != files_.end() && version >= 12 &&
        earlier->second.substr(12, 4) != bytes.substr(12, 4))
      return DataLoss("it is of other code than the file of that name in an earlier run");
    version_ = version;
    has_counts_ |= has_counts;
    return absl::OkStatus();
  }

  // gcov-tool 12 crashes on a file that only one side has, so it gets the shared ones alone.
  absl::Status AddWithTool(const GcdaFiles& shared) {
    const ToolFinder finder(options_->environment, options_->directory, options_->read.monitor);
    if (result_.tool.empty()) {
      ASSIGN_OR_RETURN(const InstalledTool tool,
                       finder.ChooseGccs(kGcovTool, version_, options_->tool));
      result_.tool = tool.path;
    }
    ASSIGN_OR_RETURN(const TemporaryFolder scratch, Scratch(options_->read));
    const fs::path& home = scratch.path();
    GcdaFiles sides;
    for (const auto& [name, bytes] : shared) {
      const std::string plain = Cat(sides.size() / 2, ".gcda");
      sides.insert({{"old/" + plain, files_[name]}, {"new/" + plain, bytes}});
    }
    RETURN_IF_ERROR(WriteUnder(home, sides));
    std::vector<std::string> words = {result_.tool, "merge", home / "old",
                                      home / "new", "-o",    home / "sum"};
    words.insert(words.begin() + 2, options_->tool_arguments.begin(),
                 options_->tool_arguments.end());
    ASSIGN_OR_RETURN(const std::string said, finder.Ask(std::move(words)));
    if (!Trimmed(said).empty())
      result_.diagnostics.push_back(
          Diagnose("merger_warning", result_.tool, " says: ", said.substr(0, said.find('\n'))));
    size_t number = 0;
    for (const auto& [name, bytes] : shared) {
      ASSIGN_OR_RETURN(files_[name], ReadFile(home / "sum" / Cat(number++, ".gcda")));
    }
    return absl::OkStatus();
  }

  const MergeOptions* options_;
  GcdaFiles files_;
  uint32_t version_ = 0;
  bool has_counts_ = false;
  MergeResult result_;
};

absl::StatusOr<std::pair<GcdaFiles, MergeResult>> SumOf(const MergeInputs& inputs,
                                                        const MergeOptions& options) {
  if (options.delete_inputs || options.training || !inputs.prefixes.empty())
    return InvalidArgument(
        "GCC's profiles are merged from whole folders, which are never deleted, and its programs "
        "sum their runs themselves");
  Sum sum(options);
  std::set<fs::path> seen;
  for (const fs::path& path : inputs.paths) {
    if (!seen.insert(AbsolutePath(path).value_or(path)).second) continue;
    ASSIGN_OR_RETURN(GcdaFiles files, ReadGcdaFiles(path, options.read));
    for (auto& [origin, run] : RunsIn(path, std::move(files)))
      RETURN_IF_ERROR(sum.Add(origin, std::move(run)));
  }
  for (const SharedSource& source : inputs.sources) {
    ASSIGN_OR_RETURN(GcdaFiles files, ReadGcdaArchive(source, options.read));
    RETURN_IF_ERROR(sum.Add(source->name(), std::move(files)));
  }
  return std::move(sum).Finish();
}

}  // namespace

bool AreGccProfiles(const MergeInputs& inputs) {
  if (std::ranges::any_of(inputs.sources,
                          [](const SharedSource& each) { return each && IsArchive(each->name()); }))
    return true;
  bool has_gcda = false;
  for (const fs::path& path : inputs.paths) {
    for (const fs::path& file :
         IsFolder(path) ? ListFiles(path, Depth::kRecursive).value_or(std::vector<fs::path>())
                        : std::vector{path}) {
      if (file.extension() == ".profraw") return false;
      has_gcda |= IsGcda(file) || IsArchive(file);
    }
  }
  return has_gcda;
}

absl::StatusOr<GcdaFiles> ReadGcdaArchive(SharedSource archive, const ReadOptions& options) {
  const std::string name = archive->name();
  ASSIGN_OR_RETURN(const TemporaryFolder scratch, Scratch(options));
  RETURN_IF_ERROR(UnpackArchive(std::move(archive), scratch.path(), options));
  absl::StatusOr<GcdaFiles> files = ReadGcdaFiles(scratch.path(), options);
  return absl::IsNotFound(files.status())
             ? InFile(name, NotFound("there is no .gcda file in this archive"))
             : files;
}

absl::StatusOr<GcdaFiles> ReadGcdaFiles(const fs::path& path, const ReadOptions& options) {
  GcdaFiles files;
  if (!IsFolder(path)) {
    ASSIGN_OR_RETURN(SharedSource source, OpenFile(path, options));
    if (!IsGcda(path)) return ReadGcdaArchive(std::move(source), options);
    ASSIGN_OR_RETURN(files[path.filename()], ReadAll(*source));
    return files;
  }
  ASSIGN_OR_RETURN(const std::vector<fs::path> listed, ListFiles(path, Depth::kRecursive));
  for (const fs::path& file : listed) {
    if (!IsGcda(file)) continue;
    ASSIGN_OR_RETURN(files[file.lexically_relative(path)], ReadFile(file));
  }
  if (files.empty())
    return InFile(path.native(), NotFound("there is no .gcda file in this folder"));
  return files;
}

absl::Status WriteGcdaFolder(const GcdaFiles& files, const fs::path& folder) {
  ASSIGN_OR_RETURN(const fs::path real, AbsolutePath(folder));
  const fs::path place = real.has_filename() ? real : real.parent_path();
  if (Exists(place)) {
    const auto held =
        IsFolder(place) ? ListFiles(place, Depth::kRecursive) : std::vector<fs::path>{""};
    RETURN_IF_ERROR(held.status());
    if (!std::ranges::all_of(*held, IsGcda))
      return InFile(folder.native(),
                    FailedPrecondition("GCC's profile is a folder of .gcda files, and this is "
                                       "something else, which would be lost"));
  }
  ASSIGN_OR_RETURN(const TemporaryFolder scratch, TemporaryFolder::CreateIn(place.parent_path()));
  RETURN_IF_ERROR(WriteUnder(scratch.path() / "new", files));
  if (Exists(place)) RETURN_IF_ERROR(Rename(place, scratch.path() / "old", "cannot replace"));
  return Rename(scratch.path() / "new", place, "cannot create");
}

absl::StatusOr<std::string> DumpGccFiles(const std::vector<fs::path>& files,
                                         const ToolFinder& finder) {
  constexpr size_t kFilesAtOnce = 200;
  if (files.empty()) return "";
  ASSIGN_OR_RETURN(const std::string first, ReadFile(files.front()));
  ASSIGN_OR_RETURN(const InstalledTool tool, finder.ChooseGccs(kGcovDump, MajorVersionIn(first)));
  std::string dump;
  for (size_t at = 0; at < files.size(); at += kFilesAtOnce) {
    std::vector<std::string> words = {tool.path};
    if (IsGcda(files.front())) words.emplace_back("-l");
    for (const fs::path& file :
         std::span(files).subspan(at, std::min(kFilesAtOnce, files.size() - at)))
      words.push_back(file);
    ASSIGN_OR_RETURN(const std::string more, finder.Capture(std::move(words)));
    dump += more;
  }
  return dump;
}

absl::StatusOr<MergeResult> MergeGccProfiles(const MergeInputs& inputs, Sink& output,
                                             const MergeOptions& options) {
  ASSIGN_OR_RETURN(auto sum, SumOf(inputs, options));
  RETURN_IF_ERROR(WriteTar(sum.first, output));
  return std::move(sum.second);
}

absl::StatusOr<MergeResult> MergeGccProfiles(const MergeInputs& inputs, const fs::path& output,
                                             const MergeOptions& options) {
  for (const fs::path& path : inputs.paths) {
    const fs::path input = AbsolutePath(path).value_or(path);
    if (LiesBelow(input, RealOutput(output)))
      return InvalidArgument(path, " lies in ", output,
                             ", which the merge would replace; choose another place");
    if (IsFolder(path) && LiesBelow(RealOutput(output), input))
      return InvalidArgument(
          output, " lies in ", path,
          ", so the next merge would count its runs again; choose another place");
  }
  if (output.extension() == ".profdata")
    return InvalidArgument(
        "these profiles are GCC's, and .profdata is LLVM's; name a folder, or a file that ends in ",
        kGccArchiveSuffix);
  if (!IsArchive(output)) {
    ASSIGN_OR_RETURN(auto sum, SumOf(inputs, options));
    RETURN_IF_ERROR(WriteGcdaFolder(sum.first, output));
    return std::move(sum.second);
  }
  ASSIGN_OR_RETURN(const auto file, AtomicFile::Create(output));
  ASSIGN_OR_RETURN(const auto packed, Compressor::Create(CompressionForName(output), *file));
  ASSIGN_OR_RETURN(MergeResult result, MergeGccProfiles(inputs, *packed, options));
  RETURN_IF_ERROR(packed->Finish());
  RETURN_IF_ERROR(file->Commit());
  return result;
}

}  // namespace perfkit::pgo
