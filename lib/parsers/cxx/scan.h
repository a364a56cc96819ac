// Finds what a C or C++ file includes, defines and mentions, from its text alone. It reads every
// branch of an #if, and where in doubt it finds too much.
#pragma once

#include <set>
#include <string>
#include <string_view>

#include "model/source_file.h"

namespace perfkit::cxx {

struct Macros {
  std::set<std::string> defined;  // By an own file.
  std::set<std::string> tested;   // By an #if.
};

// Leaves it to the caller to find the includes' files, to drop the names that nobody shares, and to
// match the macros of one file with those of another.
Macros Scan(std::string_view text, SourceFile& file);

}  // namespace perfkit::cxx
