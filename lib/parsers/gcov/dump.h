// Reads what `gcov-dump -l` prints of GCC's counts (.gcda) and notes (.gcno).
#pragma once

#include <map>
#include <string>
#include <string_view>

#include "model/profile_counts.h"

namespace perfkit::gcov {

struct Dump {
  ProfileCounts counts;  // A symbol is the number that GCC knows the function by.
  // By that number: its name, which only notes have, or else which file it is in.
  std::map<std::string, std::string> names;
};

Dump ReadDump(std::string_view text);

}  // namespace perfkit::gcov
