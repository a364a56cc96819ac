// Where a C or C++ project lies, and which files are its own.
#pragma once

#include <string>
#include <string_view>

#include "parsers/cxx/tasks.h"

namespace perfkit::cxx {

struct Project {
  static Project Of(const Tasks& tasks);

  bool Owns(std::string_view path) const;

  // The same in every checkout and build folder.
  std::string_view NameOf(std::string_view path) const;

  std::string root;
  std::string build_folder;
};

}  // namespace perfkit::cxx
