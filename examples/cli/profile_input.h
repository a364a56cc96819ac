// Self-profiles as the user named them.
#pragma once

#include <string>
#include <vector>

#include "perfkit/base/read_options.h"
#include "perfkit/parsers/profile_set.h"

namespace perfkit::cli {

// Each name is a file, a folder, an object's URL or "-". Throws Failure.
ProfileSet OpenProfiles(const std::vector<std::string>& names, const ReadOptions& options);

// The same for a command that takes exactly one profile.
Profile OpenOneProfile(const std::string& name, const ReadOptions& options);

}  // namespace perfkit::cli
