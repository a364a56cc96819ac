// What the paths in a C or C++ project tell, by the habits of CMake, Meson and their users. All are
// normal.
#pragma once

#include <string>
#include <string_view>

namespace perfkit::cxx {

struct ObjectPlace {
  std::string target;  // Empty when unknown.
  std::string name;    // Its path in the target's folder, or else its file's name.
};

ObjectPlace PlaceOfObject(std::string_view path);

// Whether it is of a test that configuring ran on the compiler.
bool IsOfProbe(std::string_view path);

// For a path from the project's folder: whether it lies among copies of others' code.
bool IsVendored(std::string_view path);

}  // namespace perfkit::cxx
