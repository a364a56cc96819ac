// Tells what a dependency's default features add to those that its user needs.
#pragma once

#include <set>
#include <string>
#include <vector>

#include "base/text/toml_reader.h"
#include "model/recorded_build.h"
#include "record/cargo/calls.h"

namespace perfkit::cargo {

// Fills in `default_features` and `default_packages`. `used` compiled the dependency, and
// `manifest` is its own. A feature is needed if it is `asked` for, or guards a public item that is
// `named`.
void AddDefaults(const Call& used, const TomlValue& manifest, std::vector<std::string> asked,
                 const std::set<std::string, std::less<>>& named, DependencyLine& line);

}  // namespace perfkit::cargo
