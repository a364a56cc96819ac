// GCC finds an object's profile by the object's whole path, which differs from build to build and
// from checkout to checkout. So the pipeline keeps those names with marks in place of the folders.
#pragma once

#include <filesystem>

#include "pgo/merge/gcc_profiles.h"

namespace perfkit::pgo {

struct BuildFolders {
  std::filesystem::path out;
  std::filesystem::path directory;
};

GcdaFiles WithMarks(GcdaFiles files, const BuildFolders& folders);
GcdaFiles WithFolders(GcdaFiles files, const BuildFolders& folders);

}  // namespace perfkit::pgo
