// Watches what the wrapper cannot: build scripts, which cargo runs itself, and linkers.
#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <set>
#include <string>

#include "perfkit/process/process.h"
#include "process/descendants.h"

namespace perfkit::cargo {

// A process with all that it started, as of the last sample that found it.
struct Sighting {
  uint64_t time = 0;  // Nanoseconds since the Unix epoch.
  uint64_t cpu_time = 0;
  uint64_t peak_memory_bytes = 0;  // The most that any one of them had.
  std::set<std::string> programs;  // Those that it started.
};

class ProgramWatch {
 public:
  // The same options, which also make this take its samples.
  ProcessOptions AddedTo(ProcessOptions options);

  // By OUT_DIR.
  const std::map<std::filesystem::path, Sighting>& scripts() const { return scripts_; }
  // What a compiler started, without the compiler. Empty if nothing was seen.
  Sighting UnderCompiler(int stopwatch_id) const;

 private:
  void Sample();

  DescendantSampler sampler_;
  std::map<std::filesystem::path, Sighting> scripts_;
  std::map<int, Sighting> under_compilers_;
};

}  // namespace perfkit::cargo
