// Turns a recipe's commands into invocations, and runs them.
#pragma once

#include "pgo/pipeline/context/context.h"

namespace perfkit::pgo {

// What differs between the commands of one build and those of another.
struct CommandSetup {
  Scope scope;
  // Changes each invocation after the recipe's variables are set, as to add flags. May be empty.
  std::function<absl::Status(Invocation&)> adjust;
};

absl::StatusOr<std::vector<Invocation>> PrepareCommands(const Context& context,
                                                        const RecipeCommands& commands,
                                                        const CommandSetup& setup);
// Prepares each command only once those before it have run.
absl::Status RunCommands(Context& context, const RecipeCommands& commands,
                         const CommandSetup& setup, const ProcessOptions& process = {});

}  // namespace perfkit::pgo
