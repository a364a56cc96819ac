#include "parsers/finding.h"

#include <algorithm>

#include "base/containers.h"
#include "base/io/files.h"
#include "base/status.h"
#include "model/diagnostic_codes.h"
#include "parsers/build_folder.h"
#include "parsers/compressed_names.h"
#include "parsers/formats.h"
#include "parsers/ninja/folder.h"
#include "parsers/recording_folder.h"
#include "parsers/saved/build_file.h"

namespace perfkit {
namespace {

namespace fs = std::filesystem;
using Paths = std::vector<fs::path>;

bool HasInName(const fs::path& path, std::string_view text) {
  return Lowercase(path.filename().native()).find(text) != std::string::npos;
}

bool IsNamedAsJson(const fs::path& path) { return HasInName(path, ".json"); }

// Peeking at a pipe would use it up.
Content ContentOfFile(const fs::path& file, const ReadOptions& options) {
  return IsRegularFile(file) ? PeekAtContent(file, options) : Content::kUnknown;
}

absl::Status AddBuild(const fs::path& file, const ReadOptions& options, Found& found) {
  ASSIGN_OR_RETURN(SharedSource source, OpenFile(file, options));
  ASSIGN_OR_RETURN(RecordedBuild build, saved::ReadBuild(std::move(source), options));
  build.folder = FolderOf(file);
  found.builds.push_back(std::make_shared<const RecordedBuild>(std::move(build)));
  return absl::OkStatus();
}

// A folder's files, by what they may be.
struct Sorted {
  Paths self_profiles;
  Paths doubtful;  // Compressed or unreadable. Each turns out to be a self-profile, or is skipped.
  Paths traces;
  Paths builds;
  Paths other_json;
  Paths ninja_folders;
};

void Sort(const fs::path& file, const ReadOptions& options, Sorted& sorted) {
  if (HasInName(file, ".mm_profdata")) {
    sorted.self_profiles.push_back(file);
  } else if (ninja::MarksFolder(file)) {
    sorted.ninja_folders.push_back(FolderOf(file));
  } else if (IsNamedAsJson(file) || HasInName(file, ".time-trace")) {
    const Content content = ContentOfFile(file, options);
    if (content == Content::kTrace) {
      sorted.traces.push_back(file);
    } else if (content == Content::kBuild &&
               file.filename().native().starts_with(kBuildFilePrefix)) {
      sorted.builds.push_back(file);
    } else {
      (content == Content::kEvents ? sorted.self_profiles : sorted.other_json).push_back(file);
    }
  } else {
    const absl::StatusOr<SharedSource> source = OpenFile(file);
    const std::optional<bool> holds = source.ok() ? HoldsSelfProfile(**source) : std::nullopt;
    if (holds != false) (holds ? sorted.self_profiles : sorted.doubtful).push_back(file);
  }
}

absl::StatusOr<Found> FindInFolder(const fs::path& folder, const fs::path& ninja_log,
                                   const ReadOptions& options) {
  ASSIGN_OR_RETURN(const Paths files, ListFiles(folder, Depth::kRecursive));
  Found found;
  Sorted sorted;
  for (const fs::path& file : files) {
    RETURN_IF_ERROR(options.monitor.Check());
    if (file.filename() == kUnfinishedBuildName) {
      found.diagnostics.push_back(Diagnose("unfinished_build", "the latest recording in ",
                                           file.parent_path(), " failed, or is still running"));
    } else {
      Sort(file, options, sorted);
    }
  }
  for (const fs::path& file : sorted.builds) {
    const absl::Status added = AddBuild(file, options, found);
    if (!added.ok() && !IsFaultOfInput(added)) return added;
    if (!added.ok()) found.diagnostics.push_back(Diagnose("skipped_file", "skipped ", added));
  }

  // One set is of one compiler, and rustc's come first.
  const auto is_cargos = [](const auto& build) { return build->is_cargos(); };
  const bool is_rustcs =
      !sorted.self_profiles.empty() || std::ranges::any_of(found.builds, is_cargos);
  if (!is_rustcs) {
    RETURN_IF_ERROR(
        AddBuildFolders({folder, sorted.traces, sorted.ninja_folders, ninja_log}, options, found));
    if (!found.profiles.empty() || !found.builds.empty()) return found;
  } else if (std::erase_if(found.builds, std::not_fn(is_cargos)) + sorted.traces.size() > 0) {
    found.diagnostics.push_back(Diagnose("other_compiler", folder,
                                         " also holds a C or C++ build, which is left out; name "
                                         "the folder that holds only that"));
  }
  found.profiles = std::move(sorted.self_profiles);
  Append(found.profiles, sorted.doubtful);
  std::ranges::sort(found.profiles, {}, &fs::path::native);
  // measureme saves a summary beside its profile, and taking both would count the run twice.
  // The other JSON of a recording or a build folder is no summary either.
  const bool is_of_build =
      !found.builds.empty() || !sorted.ninja_folders.empty() || !sorted.traces.empty();
  if (found.profiles.empty() && !is_of_build) found.profiles = std::move(sorted.other_json);
  if (!found.profiles.empty() || !found.builds.empty()) return found;
  return InFile(
      folder.native(),
      NotFound("there is no self-profile in this folder",
               found.diagnostics.empty() ? "" : Cat(" (", found.diagnostics[0].message, ")"),
               "; `perfkit record`, rustc's -Zself-profile or clang's -ftime-trace makes "
               "them"));
}

}  // namespace

absl::StatusOr<Found> FindProfiles(const fs::path& path, const ReadOptions& options) {
  if (IsFolder(path)) return FindInFolder(path, "", options);
  const fs::path file = CompleteProfilePath(path);
  if (!Exists(file)) RETURN_IF_ERROR(OpenFile(path).status());
  const bool may_be_build = IsNamedAsJson(file) || HasInName(file, "log");
  const Content content = may_be_build ? ContentOfFile(file, options) : Content::kUnknown;
  if (content == Content::kNinjaLog) return FindInFolder(FolderOf(file), file, options);
  if (ninja::MarksFolder(file)) return FindInFolder(FolderOf(file), "", options);
  if (content != Content::kBuild) return Found{.profiles = {file}};
  Found found;
  RETURN_IF_ERROR(AddBuild(file, options, found));
  for (const RecordedStep& step : found.builds.front()->steps) {
    if (!step.profile) continue;
    const fs::path profile = file.parent_path() / step.profile->file;
    found.profiles.push_back(FindMaybeCompressed(profile).value_or(profile));
  }
  return found;
}

}  // namespace perfkit
