// A folder that ninja builds in, from its own files. They are only read, and may be compressed.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string>

#include "absl/status/statusor.h"
#include "parsers/cxx/tasks.h"
#include "perfkit/base/read_options.h"

namespace perfkit::ninja {

struct FolderFiles {
  std::filesystem::path folder;
  std::string manifest = "build.ninja";
  std::filesystem::path log;  // Empty for where the manifest has it.
};

struct FolderFacts {
  bool has_manifest = false;
  uint64_t start_time = 0;  // Of the log's latest build.
  uint64_t jobs = 1;        // The most that ran at once in any build.
};

// Whether `file` is a manifest or a log, by its name.
bool MarksFolder(const std::filesystem::path& file);

// Adds a task for each edge. Those of the log's latest build ran, and the others are fresh, with
// the times of their last run. Without a manifest, each of the log's outputs is a task.
absl::StatusOr<FolderFacts> AddTasks(const FolderFiles& files, const ReadOptions& options,
                                     cxx::Tasks& tasks);

}  // namespace perfkit::ninja
