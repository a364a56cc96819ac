// The parts of rustc-perf's keys.
#pragma once

#include <string>
#include <string_view>

#include "absl/status/statusor.h"
#include "perfkit/storage/profile_id.h"

namespace perfkit::storage {

inline constexpr std::string_view kProfileRoot = "self-profile/";

std::string NameInKey(const Scenario& scenario);

// The key up to and including the slash before the file's name. It needs no collection.
absl::StatusOr<std::string> FolderOf(const ProfileId& id);

}  // namespace perfkit::storage
