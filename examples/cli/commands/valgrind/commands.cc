#include "commands/valgrind/commands.h"

#include "perfkit/config.h"

namespace perfkit::cli {

std::vector<CommandInfo> ValgrindCommands() {
  return {
#if PERFKIT_HAS_DRIVERS
      {"valgrind run", "Count a command's instructions under Valgrind", CreateValgrindRun},
#endif
      {"valgrind report", "Show a run, or Callgrind and Cachegrind files", CreateValgrindReport},
      {"valgrind compare", "Show what moved between two runs, and gate on it",
       CreateValgrindCompare},
  };
}

}  // namespace perfkit::cli
