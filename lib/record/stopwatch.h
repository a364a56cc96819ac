// The two pieces of C that time the steps of a build: stopwatch.c, and cxx/watcher/.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace perfkit {

// Their bytes, compiled in: a library has no program of its own to run.
std::string_view StopwatchProgram();
std::string_view WatcherLibrary();

// timing.h says what each is.
struct StopwatchReport {
  // Nothing unless `text` is a whole report.
  static std::optional<StopwatchReport> Parse(std::string_view text);

  uint64_t start = 0;
  uint64_t end = 0;
  uint64_t marked = 0;
  uint64_t own_cpu_time = 0;
  uint64_t cpu_time = 0;
  uint64_t peak_memory_bytes = 0;
};

}  // namespace perfkit
