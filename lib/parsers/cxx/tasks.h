// What ninja or make runs, tied together by files. That becomes a build's steps and their needs.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/status.h"
#include "base/text/string_pool.h"
#include "model/recorded_build.h"
#include "parsers/cxx/command.h"

namespace perfkit::cxx {

// Files are numbers in Tasks::files.
struct Task {
  RecordedStep step;  // Its name, directory, cause, times and profile.
  std::vector<std::string> words;
  std::vector<uint32_t> outputs;
  std::vector<uint32_t> inputs;
  std::vector<uint32_t> order_only;
  std::vector<uint32_t> headers;
  std::string depfile;                   // Read if there are no `headers`.
  std::vector<uint32_t> traced_headers;  // Only the slower ones, but a library's too.
  // One without is no step. Whatever needs it needs all that it needs.
  bool has_times = false;
  // When its last two runs started, since the Unix epoch. 0 when unknown.
  uint64_t last_started = 0;
  uint64_t started_before = 0;
};

struct Tasks {
  uint32_t FileAt(std::string_view directory, std::string_view path);
  std::vector<uint32_t> FilesAt(std::string_view directory, std::span<const std::string> paths);

  std::vector<Task> all;
  StringPool files;                   // Absolute and normal.
  std::string folder;                 // Where the outermost build tool runs.
  std::vector<uint32_t> build_files;  // What the manifest was made from.
};

// Fills in the build's root, files and steps, and raises `jobs` to as many as ran at once. It fails
// only for too many steps.
absl::Status AddSteps(Tasks tasks, RecordedBuild& build);

}  // namespace perfkit::cxx
