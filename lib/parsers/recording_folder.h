// What `record` leaves in a folder beside the profiles.
#pragma once

#include <string_view>

namespace perfkit {

// An empty file, which is there from the start of a recording until one succeeds.
inline constexpr std::string_view kUnfinishedBuildName = "unfinished-build";

// With a run id and ".json", the name of the file that describes one build.
inline constexpr std::string_view kBuildFilePrefix = "build-";
// The same for what a scan found in its C and C++ files.
inline constexpr std::string_view kScanFilePrefix = "sources-";

}  // namespace perfkit
