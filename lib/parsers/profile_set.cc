#include "perfkit/parsers/profile_set.h"

#include <algorithm>
#include <iterator>

#include "base/compression/detection.h"
#include "base/io/files.h"
#include "base/io/reading.h"
#include "base/status.h"
#include "model/diagnostic_codes.h"
#include "parsers/events/store.h"
#include "parsers/measureme/format.h"
#include "parsers/measureme/profile.h"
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
  HeaderReader reader(**file);
  const std::string_view head =
      reader.Peek(0, kCompressionMagicBytes).value_or(measureme::kFileMagic);
  // A compressed file is not unpacked just to look: it turns out to be a profile or is skipped.
  return head.starts_with(measureme::kFileMagic) ||
         (CompressionOfBytes(head) != Compression::kNone && !IsNamedAsJson(path));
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

ReadOptions measureme::MemberOptions(const ProfileSet& set, const Monitor& monitor) {
  ReadOptions options = set.options();
  if (set.size() > 1) options.threads = 1;
  options.monitor = monitor;
  return options;
}

absl::StatusOr<ProfileSet> ProfileSet::Open(const fs::path& path, ReadOptions options) {
  ProfileSet set(std::move(options));
  RETURN_IF_ERROR(set.AddPath(path));
  return set;
}

absl::Status ProfileSet::AddPath(const fs::path& path) {
  std::vector<fs::path> files = {CompleteProfilePath(path)};
  if (IsFolder(path)) {
    ASSIGN_OR_RETURN(files, ProfilesIn(path, diagnostics_));
  } else if (!Exists(files.front())) {
    return OpenFile(path).status();
  }
  for (const fs::path& file : files) {
    if (paths_.insert(AbsolutePath(file).value_or(file)).second) Add(file);
  }
  return absl::OkStatus();
}

std::string ProfileSet::NameOf(size_t index) const {
  const Member& member = members_[index];
  if (const auto* path = std::get_if<fs::path>(&member)) return path->native();
  if (const auto* source = std::get_if<SharedSource>(&member)) return (*source)->name();
  return std::get<Profile>(member).name();
}

absl::StatusOr<Profile> ProfileSet::OpenProfile(size_t index, const Monitor& monitor) const {
  const Member& member = members_[index];
  const ReadOptions options = measureme::MemberOptions(*this, monitor);
  if (const auto* path = std::get_if<fs::path>(&member)) return Profile::Open(*path, options);
  if (const auto* source = std::get_if<SharedSource>(&member))
    return Profile::Read(*source, options);
  return std::get<Profile>(member);
}

}  // namespace perfkit
