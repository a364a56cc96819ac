#include "perfkit/parsers/profile_set.h"

#include <algorithm>

#include "base/containers.h"
#include "base/io/files.h"
#include "base/status.h"
#include "model/recorded_build.h"
#include "parsers/finding.h"
#include "parsers/formats.h"

namespace perfkit {

namespace fs = std::filesystem;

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
  ASSIGN_OR_RETURN(Found found, FindProfiles(path, options_));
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
    const auto is_same = [&](const auto& other) {
      return other->run_id == build->run_id && other->start_time == build->start_time;
    };
    if (std::ranges::none_of(builds_, is_same)) builds_.push_back(build);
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
