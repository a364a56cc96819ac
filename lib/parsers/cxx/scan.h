// Finds what a C or C++ file includes, defines and mentions, from its text alone. It reads every
// branch of an #if, and where in doubt it finds too much.
#pragma once

#include <string_view>

#include "model/source_file.h"

namespace perfkit::cxx {

// Leaves it to the caller to find the includes' files, and to drop the names that nobody shares.
void Scan(std::string_view text, SourceFile& file);

}  // namespace perfkit::cxx
