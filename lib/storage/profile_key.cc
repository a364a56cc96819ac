#include "storage/profile_key.h"

#include <utility>
#include <vector>

#include "absl/strings/str_split.h"
#include "base/containers.h"
#include "base/status.h"
#include "perfkit/storage/blob_store.h"
#include "storage/key.h"

namespace perfkit {
namespace {

constexpr std::string_view kThreadsPrefix = "frontend_threads_";
constexpr std::string_view kStem = "self-profile";
constexpr std::string_view kExtension = ".mm_profdata.sz";

// Each folder's name, after what it stands for.
std::vector<std::pair<std::string_view, std::string>> FolderNames(const ProfileId& id) {
  const auto* current = std::get_if<TargetLayout>(&id.layout);
  std::vector<std::pair<std::string_view, std::string>> names = {{"artifact", id.artifact},
                                                                 {"benchmark", id.benchmark}};
  if (current != nullptr) {
    Append(names, {{"target", current->target}, {"backend", NameOf(current->backend)}});
  }
  Append(names, {{"profile", NameOf(id.profile)}, {"scenario", storage::NameInKey(id.scenario)}});
  if (current != nullptr && current->frontend_threads) {
    names.emplace_back("thread count", Cat(kThreadsPrefix, *current->frontend_threads));
  }
  return names;
}

// The number that starts `skip` bytes into `name` and ends at a dot, or with it.
template <typename Number>
std::optional<Number> NumberIn(std::string_view name, size_t skip) {
  if (name.size() < skip) return std::nullopt;
  name.remove_prefix(skip);
  return ParseNumber<Number>(name.substr(0, name.find('.')));
}

// The only id that could have these names in its key.
absl::StatusOr<ProfileId> Guess(const std::vector<std::string>& names) {
  constexpr size_t kLegacyCount = 6;
  constexpr size_t kCurrentCount = 8;
  if (names.size() < kLegacyCount) return absl::NotFoundError("");
  ProfileId id{.artifact = names[1], .benchmark = names[2]};
  size_t next = 3;
  if (names.size() < kCurrentCount) {
    id.layout = LegacyLayout{NumberIn<uint64_t>(names.back(), kStem.size() + 1)};
  } else {
    TargetLayout layout{.target = names[next++]};
    ASSIGN_OR_RETURN(layout.backend, ParseCodegenBackend(names[next++]));
    layout.frontend_threads = NumberIn<uint32_t>(names[next + 2], kThreadsPrefix.size());
    id.layout = std::move(layout);
  }
  ASSIGN_OR_RETURN(id.profile, ParseBuildProfile(names[next++]));
  ASSIGN_OR_RETURN(id.scenario, ParseScenario(names[next]));
  return id;
}

}  // namespace

absl::StatusOr<std::string> storage::FolderOf(const ProfileId& id) {
  if ((id.scenario.kind == Scenario::Kind::kIncrPatched) == id.scenario.patch.empty()) {
    return InvalidArgument("the scenario incr-patched, and no other, needs the name of a patch");
  }
  std::string folder(kProfileRoot);
  for (const auto& [what, name] : FolderNames(id)) {
    RETURN_IF_ERROR(CheckName(name, what));
    folder += name + "/";
  }
  return folder;
}

absl::StatusOr<std::string> KeyOf(const ProfileId& id) {
  ASSIGN_OR_RETURN(std::string key, storage::FolderOf(id));
  key += kStem;
  if (const auto* legacy = std::get_if<LegacyLayout>(&id.layout)) {
    if (!legacy->collection) {
      return InvalidArgument("the id needs a collection (legacy layout) or a target (current)");
    }
    key += Cat("-", *legacy->collection);
  }
  key += kExtension;
  RETURN_IF_ERROR(CheckKey(key));
  return key;
}

std::optional<ProfileId> ParseProfileKey(std::string_view key) {
  absl::StatusOr<ProfileId> id = Guess(absl::StrSplit(ToAbsl(key), '/'));
  if (!id.ok()) return std::nullopt;
  const absl::StatusOr<std::string> spelled = KeyOf(*id);
  if (!spelled.ok() || *spelled != key) return std::nullopt;
  return *std::move(id);
}

}  // namespace perfkit
