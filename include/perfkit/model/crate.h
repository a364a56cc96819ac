// Which part of a build one run of the compiler was.
#pragma once

#include <string>

namespace perfkit {

struct Crate {
  std::string name;     // For a build script, its package's name.
  std::string version;  // Empty when unknown.
  // Empty for a library; else "bin", "test", "bin test", "proc-macro" or "build script".
  std::string role;

  // "syn 2.0.87" or "serde 1.0.215 (build script)".
  std::string Label() const;

  auto operator<=>(const Crate&) const = default;
};

}  // namespace perfkit
