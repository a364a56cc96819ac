#include "perfkit/parsers/profile_set.h"

#include <algorithm>
#include <iterator>

#include "base/containers.h"
#include "base/io/files.h"
#include "base/status.h"
#include "model/diagnostic_codes.h"
#include "parsers/formats.h"
#include "parsers/recording_folder.h"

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

absl::StatusOr<std::vector<fs::path>> ProfilesIn(const fs::path& folder, Diagnostics& diagnostics) {
  ASSIGN_OR_RETURN(const std::vector<fs::path> files, ListFiles(folder, Depth::kRecursive));
  for (const fs::path& file : files) {
    if (file.filename() != kUnfinishedBuildName) continue;
    diagnostics.push_back(Diagnose("unfinished_build", "the latest recording in ",
                                   file.parent_path(), " failed, or is still running"));
  }
  std::vector<fs::path> found;
  // measureme saves a summary beside its profile, and taking both would count the run twice.
  std::ranges::copy_if(files, std::back_inserter(found), MayBeProfile);
  if (found.empty()) std::ranges::copy_if(files, std::back_inserter(found), IsNamedAsJson);
  if (found.empty()) {
    return InFile(folder.native(), NotFound("there is no self-profile in this folder; `perfkit "
                                            "record` or rustc's -Zself-profile makes them"));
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
  std::vector<fs::path> files = {CompleteProfilePath(path)};
  Diagnostics found;
  if (IsFolder(path)) {
    ASSIGN_OR_RETURN(files, ProfilesIn(path, found));
  } else if (!Exists(files.front())) {
    return OpenFile(path).status();
  }
  Take({{files.begin(), files.end()}, std::move(found), /*skips_known_files=*/true});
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
