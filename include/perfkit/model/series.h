// One figure that is followed over commits.
#pragma once

#include <string>

namespace perfkit {

struct SeriesInfo {
  std::string name;     // Of a benchmark, a region or a build.
  std::string measure;  // Such as "Ir" or "cpu_time".
  std::string unit;     // "ns", "bytes", another that people can read, or empty for a count.
  bool more_is_better = false;
  bool is_main = false;  // A gate that names no measure judges it.
  // Results from unlike machines or toolchains are separate series. The toolchain may be unknown.
  std::string machine;
  std::string toolchain;

  bool operator==(const SeriesInfo&) const = default;
};

}  // namespace perfkit
