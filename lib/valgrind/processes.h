// The processes of a run, as the files that Valgrind left show them.
#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <vector>

#include "absl/status/statusor.h"
#include "valgrind/log.h"

namespace perfkit::valgrind {

struct ProcessFiles {
  // Those that are not empty, in the order in which they were written.
  std::vector<std::filesystem::path> profiles;
  bool has_last_file = false;  // One of them is not an earlier dump.
  bool has_empty_dump = false;
  // One for each program that it ran. A forked child may have one more, in front.
  std::vector<Log> logs;
};

using Processes = std::map<uint64_t, ProcessFiles>;  // By process id.

// `output` must have been swept by a FileKeeper.
absl::StatusOr<Processes> FindProcesses(const std::filesystem::path& output);

}  // namespace perfkit::valgrind
