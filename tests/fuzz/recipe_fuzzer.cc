// Recipes: read, checked, and with their placeholders filled in. Nothing is run.

#include <optional>
#include <vector>

#include "fuzz/checks.h"
#include "perfkit/base/error_location.h"
#include "pgo/recipe/scope.h"
#include "pgo/recipe/validate.h"

namespace perfkit::fuzz {
namespace {

void Expand(const pgo::Scope& scope, const RecipeCommands& commands) {
  for (const RecipeCommand& command : commands) {
    Require(command.run.empty() != command.shell.empty(), command.key);
    Accepted(scope.Words(command.run, command.key).status());
    Accepted(scope.Script(command.shell, command.key).status());
    for (const auto& [name, value] : command.env) Accepted(scope.Text(value, name).status());
  }
}

void Expand(const pgo::Scope& scope, const std::vector<RecipeWorkload>& workloads) {
  for (const RecipeWorkload& workload : workloads) {
    Accepted(scope.Words(workload.targets, "targets").status());
    Expand(scope, workload.prepare);
    Expand(scope, workload.run);
  }
}

// Most placeholders get a value that a shell would act on, and those that start with "x" none.
absl::StatusOr<std::optional<RecipeValue>> AwkwardValue(const std::string& name) {
  return name.starts_with('x') ? std::nullopt : std::optional<RecipeValue>("a 'b' \"$c\" {d}");
}

}  // namespace

void TestOneInput(std::string_view input) {
  absl::StatusOr<Recipe> recipe = ParseRecipe(*BorrowBytes(input));
  if (!Accepted(recipe.status())) {
    Require(!LocationOf(recipe.status()).path.empty(), recipe.status().ToString());
    return;
  }
  const pgo::Scope scope(*recipe, AwkwardValue);
  for (const auto& [name, value] : recipe->variables) {
    Accepted(scope.Text("{" + name + "}", name).status());
  }
  if (!Accepted(pgo::CompleteRecipe(*recipe))) return;
  Expand(scope, recipe->optimized_build);
  Expand(scope, recipe->check);
  Expand(scope, recipe->benchmarks);
  for (const RecipeBolt& bolt : recipe->bolt) Expand(scope, bolt.train);
  for (const RecipeComponent& component : recipe->components) {
    Expand(scope, component.build);
    Expand(scope, component.train);
  }

  // What --set gives is plain text, whatever it holds.
  recipe->variables.erase("version");
  Must(SetRecipeVariable(*recipe, "version=" + std::string(input)));
  Require(Must(scope.Text("{version}", "version")) == input);
}

}  // namespace perfkit::fuzz
