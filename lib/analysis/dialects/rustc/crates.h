// The crates of a cargo build.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "analysis/dialects/dialect.h"

namespace perfkit::rustc {

// As cargo names a package's library.
std::string CrateNameOfPackage(std::string package);

// CrateRules::missing_crates
std::vector<std::string> MissingCrates(const Summary& recording, Lacking role, const Summary& other,
                                       const std::vector<std::string>& removed);

}  // namespace perfkit::rustc
