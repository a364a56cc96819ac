// The folders, files and programs that a recipe names, with its placeholders filled in.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "perfkit/process/environment.h"
#include "pgo/recipe/scope.h"

namespace perfkit::pgo {

struct Component {
  const RecipeComponent* recipe = nullptr;
  std::string compiler;
  std::string llvm_profdata;
  std::filesystem::path raw;
  std::filesystem::path profile;
  std::filesystem::path copy_to;  // May be empty.
};

// Without "." and "..", and without a slash at the end.
std::filesystem::path NormalPath(const std::filesystem::path& path);

class Places {
 public:
  // `recipe` and `scope` must outlive this.
  Places(const Recipe& recipe, Scope& scope, Environment inherited)
      : environment(std::move(inherited)), recipe_(&recipe), scope_(&scope) {}

  // Fills in the fields from top to bottom and adds them to the scope, so that the template of one
  // may use those before it.
  absl::Status Settle();

  // Absolute. An empty pattern gives an empty path.
  absl::StatusOr<std::filesystem::path> Path(const Scope& scope, std::string_view pattern,
                                             std::string_view key) const;
  // A program's name, or its absolute path.
  absl::StatusOr<std::string> Program(std::string_view pattern, std::string_view key) const;
  // A URL, or an absolute path.
  absl::StatusOr<std::string> Location(std::string_view pattern, std::string_view key) const;

  std::filesystem::path base;  // Where the recipe's relative paths start.
  std::filesystem::path work;
  std::string compiler;
  std::filesystem::path directory;  // Where commands run.
  Environment environment;  // With those of the recipe's variables that are the same in all builds.
  std::vector<Component> components;

 private:
  absl::Status AddComponent(const RecipeComponent& given);

  const Recipe* recipe_;
  Scope* scope_;
};

}  // namespace perfkit::pgo
