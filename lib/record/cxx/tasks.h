// Ties the notes of a build together, with ninja's manifest or make's rules.
#pragma once

#include <cstdint>
#include <map>
#include <vector>

#include "parsers/cxx/tasks.h"
#include "perfkit/base/monitor.h"
#include "perfkit/model/diagnostic.h"
#include "record/cxx/notes.h"

namespace perfkit::cxx {

struct NotedTasks {
  Tasks tasks;
  std::map<size_t, const Note*> calls;  // The call of a compiler that each task has, if any.
  Diagnostics diagnostics;
};

// Starts count from `start_time`.
absl::StatusOr<NotedTasks> TasksOf(const std::vector<Note>& notes, uint64_t start_time,
                                   const Monitor& monitor);

// How many commands the build tool was allowed to run at once.
uint64_t JobsOf(const std::vector<Note>& notes, uint64_t processors);

}  // namespace perfkit::cxx
