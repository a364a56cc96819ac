#include "commands/pgo/commands.h"

namespace perfkit::cli {

std::vector<CommandInfo> PgoCommands() {
  return {
      {"pgo merge", "Validate and merge LLVM's or GCC's raw profiles for the compiler", PgoMerge},
      {"bolt merge", "Validate and merge BOLT's .fdata profiles, or perf's samples", BoltMerge},
      {"pgo show", "Show a profile's hottest functions, and what training reached", PgoShow},
      {"pgo compare", "Show how alike two profiles are, and what went stale", PgoCompare},
      {"pgo generate", "Train a recipe's profiles, and build with them", PgoGenerate},
      {"pgo benchmark", "Time a recipe's baseline and optimized builds", PgoBenchmark},
      {"pgo publish", "Upload a recipe's profiles and benchmark files", PgoPublish},
      {"pgo run", "Generate, benchmark and publish", PgoRun},
      {"doctor", "Show the tools found, which fit together, and what is missing", Doctor},
  };
}

}  // namespace perfkit::cli
