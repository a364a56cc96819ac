#include "valgrind/processes.h"

#include <algorithm>

#include "base/io/driver_files.h"
#include "base/io/files.h"
#include "base/status.h"
#include "valgrind/file_keeper.h"

namespace perfkit::valgrind {

absl::StatusOr<Processes> FindProcesses(const std::filesystem::path& output) {
  ASSIGN_OR_RETURN(std::vector<std::string> names, NamesIn(output));
  std::ranges::stable_partition(names, [](const std::string& name) {
    const auto file = OutputName::Parse(name);
    return file && file->kind != OutputName::Kind::kLastProfile;
  });
  Processes processes;
  for (const std::string& name : names) {
    const auto file = OutputName::Parse(name);
    if (!file) continue;
    ProcessFiles& process = processes[file->pid];
    const bool is_last = file->kind == OutputName::Kind::kLastProfile;
    if (file->kind == OutputName::Kind::kLog) {
      ASSIGN_OR_RETURN(const std::string text, ReadFile(output / name));
      process.logs.emplace_back(text);
    } else if (!IsEmptyFile(output / name)) {
      process.profiles.push_back(output / name);
      process.has_last_file |= is_last;
    } else {
      process.has_empty_dump |= !is_last;
    }
  }
  return processes;
}

}  // namespace perfkit::valgrind
