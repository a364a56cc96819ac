// Brings the traces of a build into its recording.
#pragma once

#include <filesystem>
#include <vector>

#include "absl/status/statusor.h"
#include "model/recorded_build.h"
#include "record/cxx/tasks.h"

namespace perfkit::cxx {

// Puts each call's traces in its note's folder. One that the command asked for itself is copied.
void GatherTraces(const std::vector<Note>& notes);

// Gives each task its trace, and the headers that this names. A call with several sources becomes
// a task for each, and a link.
absl::Status AddTraces(NotedTasks& noted, const Monitor& monitor);

// Moves the steps' traces into `folder`, each with its command, and returns their paths.
absl::StatusOr<std::vector<std::filesystem::path>> KeepTraces(const std::filesystem::path& folder,
                                                              bool are_fine, RecordedBuild& build);

}  // namespace perfkit::cxx
