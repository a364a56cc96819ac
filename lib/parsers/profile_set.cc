#include "perfkit/parsers/profile_set.h"

#include <algorithm>

#include "base/containers.h"
#include "base/io/file_use.h"
#include "base/io/files.h"
#include "base/status.h"
#include "model/diagnostic_codes.h"
#include "parsers/formats.h"
#include "parsers/recording_folder.h"
#include "parsers/saved/build_file.h"

namespace perfkit {
namespace {

namespace fs = std::filesystem;

bool HasInName(const fs::path& path, std::string_view text) {
  return Lowercase(path.filename().native()).find(text) != std::string::npos;
}

bool IsNamedAsJson(const fs::path& path) { return HasInName(path, ".json"); }

bool MayBeProfile(const fs::path& path) {
  if (HasInName(path, ".mm_profdata")) return true;
  const absl::StatusOr<SharedSource> file = OpenFile(path);
  // One that cannot be read is taken, so that the reason shows when it is analysed.
  if (!file.ok()) return !IsNamedAsJson(path);
  // A compressed file is not unpacked just to look: it turns out to be a profile or is skipped.
  return MayHoldEvents(**file, /*if_compressed=*/!IsNamedAsJson(path)).value_or(true);
}

struct Found {
  std::vector<fs::path> profiles;
  Diagnostics diagnostics;
  ProfileSet::Builds builds;
};

bool IsBuildFile(const fs::path& file, const ReadOptions& options) {
  // Peeking at a pipe would use it up.
  return IsNamedAsJson(file) && FileStamp::Of(file) &&
         PeekAtContent(file, options) == Content::kBuild;
}

absl::Status AddBuild(const fs::path& file, const ReadOptions& options, Found& found) {
  ASSIGN_OR_RETURN(SharedSource source, OpenFile(file, options));
  ASSIGN_OR_RETURN(RecordedBuild build, saved::ReadBuild(std::move(source), options));
  found.builds.push_back(std::make_shared<const RecordedBuild>(std::move(build)));
  return absl::OkStatus();
}

absl::StatusOr<Found> FindInFolder(const fs::path& folder, const ReadOptions& options) {
  ASSIGN_OR_RETURN(const std::vector<fs::path> files, ListFiles(folder, Depth::kRecursive));
  Found found;
  std::vector<fs::path> saved_results;
  for (const fs::path& file : files) {
    if (file.filename() == kUnfinishedBuildName) {
      found.diagnostics.push_back(Diagnose("unfinished_build", "the latest recording in ",
                                           file.parent_path(), " failed, or is still running"));
    } else if (MayBeProfile(file)) {
      found.profiles.push_back(file);
    } else if (file.filename().native().starts_with(kBuildFilePrefix) &&
               IsBuildFile(file, options)) {
      const absl::Status added = AddBuild(file, options, found);
      if (!added.ok() && !IsFaultOfInput(added)) return added;
      if (!added.ok()) found.diagnostics.push_back(Diagnose("skipped_file", "skipped ", added));
    } else if (IsNamedAsJson(file)) {
      saved_results.push_back(file);
    }
  }
  // measureme saves a summary beside its profile, and taking both would count the run twice.
  if (found.profiles.empty()) found.profiles = std::move(saved_results);
  if (found.profiles.empty() && found.builds.empty()) {
    return InFile(folder.native(), NotFound("there is no self-profile in this folder; `perfkit "
                                            "record` or rustc's -Zself-profile makes them"));
  }
  return found;
}

absl::StatusOr<Found> Find(const fs::path& path, const ReadOptions& options) {
  if (IsFolder(path)) return FindInFolder(path, options);
  const fs::path file = CompleteProfilePath(path);
  if (!Exists(file)) RETURN_IF_ERROR(OpenFile(path).status());
  if (!IsBuildFile(file, options)) return Found{.profiles = {file}};
  Found found;
  RETURN_IF_ERROR(AddBuild(file, options, found));
  for (const RecordedStep& step : found.builds.front()->steps) {
    if (!step.profile) continue;
    // Without its extension, so that it is found once it is compressed too.
    const fs::path profile = file.parent_path() / step.profile->file;
    found.profiles.push_back(CompleteProfilePath(fs::path(profile).replace_extension()));
  }
  return found;
}

}  // namespace

absl::StatusOr<std::pair<OpenedInput, ReadOptions>> OpenMember(const ProfileSet& set, size_t index,
                                                               const Monitor& monitor) {
  ReadOptions options = set.options();
  if (set.size() > 1) options.threads = 1;
  options.monitor = monitor;
  const ProfileSet::Member& member = set.members()[index];
  const auto* path = std::get_if<fs::path>(&member);
  ASSIGN_OR_RETURN(OpenedInput input,
                   OpenAndRecognise(path != nullptr ? Input(CompleteProfilePath(*path))
                                                    : Input(std::get<SharedSource>(member)),
                                    options));
  return std::pair(std::move(input), std::move(options));
}

absl::StatusOr<ProfileSet> ProfileSet::Open(const fs::path& path, ReadOptions options) {
  return OpenAll({path}, std::move(options));
}

absl::StatusOr<ProfileSet> ProfileSet::OpenAll(const std::vector<Input>& inputs,
                                               ReadOptions options) {
  ProfileSet set(std::move(options));
  for (const Input& input : inputs) {
    if (const auto* path = std::get_if<fs::path>(&input)) {
      RETURN_IF_ERROR(set.AddPath(*path));
    } else {
      set.Add(std::get<SharedSource>(input));
    }
  }
  return set;
}

absl::Status ProfileSet::AddPath(const fs::path& path) {
  ASSIGN_OR_RETURN(Found found, Find(path, options_));
  Take({{found.profiles.begin(), found.profiles.end()},
        std::move(found.diagnostics),
        /*skips_known_files=*/true,
        std::move(found.builds)});
  return absl::OkStatus();
}

void ProfileSet::Take(AddedInput input) {
  for (const Member& member : input.members) {
    const auto* file = input.skips_known_files ? &std::get<fs::path>(member) : nullptr;
    if (file == nullptr || paths_.insert(AbsolutePath(*file).value_or(*file)).second) {
      members_.push_back(member);
    }
  }
  Append(diagnostics_, input.diagnostics);
  for (const auto& build : input.builds) {
    if (std::ranges::count(builds_, build->run_id, &RecordedBuild::run_id) == 0)
      builds_.push_back(build);
  }
  std::ranges::stable_sort(builds_, {}, &RecordedBuild::start_time);
  inputs_.push_back(std::move(input));
}

std::vector<ProfileSet> ProfileSet::SplitByInput() const {
  std::vector<ProfileSet> sets;
  for (const AddedInput& input : inputs_) sets.emplace_back(options_).Take(input);
  return sets;
}

std::string ProfileSet::NameOf(size_t index) const {
  const Member& member = members_[index];
  if (const auto* path = std::get_if<fs::path>(&member)) return path->native();
  if (const auto* source = std::get_if<SharedSource>(&member)) return (*source)->name();
  return std::get<Profile>(member).name();
}

absl::StatusOr<Profile> ProfileSet::OpenProfile(size_t index, const Monitor& monitor) const {
  if (const auto* profile = std::get_if<Profile>(&members_[index])) return *profile;
  ASSIGN_OR_RETURN(const auto opened, OpenMember(*this, index, monitor));
  const auto& [input, options] = opened;
  return input.read_events(input, options);
}

}  // namespace perfkit
