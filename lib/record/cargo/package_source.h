// What the source of one of the user's packages says about its dependencies.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "model/recorded_build.h"
#include "parsers/rust/mentions.h"
#include "record/cargo/calls.h"

namespace perfkit::cargo {

struct Use {
  DependencyLine line;  // With only what the source tells.
  rust::Names named;    // The items and methods that may be the dependency's.
};

// By the name that the code knows each by. For a build script, only its own files count. Otherwise
// it is those that `calls` compiled, and those that other targets or platforms may.
std::map<std::string, Use> UsesInPackageOf(const Call& user, const std::vector<Call>& calls);

}  // namespace perfkit::cargo
