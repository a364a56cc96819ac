#include "commands/valgrind/commands.h"

namespace perfkit::cli {

std::vector<CommandInfo> ValgrindCommands() {
  return {
      {"valgrind run", "Count a command's instructions under Valgrind", CreateValgrindRun},
      {"valgrind report", "Show a run, or Callgrind and Cachegrind files", CreateValgrindReport},
      {"valgrind compare", "Show what moved between two runs, and gate on it",
       CreateValgrindCompare},
  };
}

}  // namespace perfkit::cli
