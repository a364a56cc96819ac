#include "pgo/pipeline/context/commands.h"

#include "base/status.h"

namespace perfkit::pgo {
namespace {

absl::StatusOr<Invocation> Prepare(const Context& context, const RecipeCommand& command,
                                   const CommandSetup& setup) {
  const Scope& scope = setup.scope;
  Invocation invocation{.environment = context.options.environment};
  if (command.shell.empty()) {
    ASSIGN_OR_RETURN(invocation.arguments, scope.Words(command.run, command.key));
  } else {
    ASSIGN_OR_RETURN(std::string script, scope.Script(command.shell, command.key));
    invocation.arguments = {"/bin/sh", "-ec", std::move(script)};
  }
  if (invocation.arguments.empty() || invocation.arguments.front().empty()) {
    return RecipeError(context.recipe, command.key, "the command is empty");
  }
  ASSIGN_OR_RETURN(const std::string directory, scope.Text(command.directory, command.key));
  invocation.working_directory = NormalPath(context.places.directory / directory);
  for (const auto* variables : {&context.recipe.env, &command.env}) {
    for (const auto& [name, pattern] : *variables) {
      const std::string key = variables == &command.env ? command.key : Cat("env.", name);
      ASSIGN_OR_RETURN(const std::string value, scope.Text(pattern, key));
      invocation.environment.Set(name, value);
    }
  }
  if (setup.adjust) RETURN_IF_ERROR(setup.adjust(invocation));
  return invocation;
}

}  // namespace

absl::StatusOr<std::vector<Invocation>> PrepareCommands(const Context& context,
                                                        const RecipeCommands& commands,
                                                        const CommandSetup& setup) {
  std::vector<Invocation> invocations;
  for (const RecipeCommand& command : commands) {
    ASSIGN_OR_RETURN(invocations.emplace_back(), Prepare(context, command, setup));
  }
  return invocations;
}

absl::Status RunCommands(Context& context, const RecipeCommands& commands,
                         const CommandSetup& setup, const ProcessOptions& process) {
  for (const RecipeCommand& command : commands) {
    ASSIGN_OR_RETURN(const Invocation invocation, Prepare(context, command, setup));
    RETURN_IF_ERROR(context.session.Run(invocation, process));
  }
  return absl::OkStatus();
}

}  // namespace perfkit::pgo
