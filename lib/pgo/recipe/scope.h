// Fills in the placeholders of a recipe's templates.
//
// "{name}" is a placeholder, and "{{name}}" is that text itself. Other braces, and the shell's
// "${name}", are left alone.
#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/status.h"
#include "perfkit/pgo/recipe.h"

namespace perfkit::pgo {

// Leads `error` with the file, and the line of `key` or of the nearest table around it.
absl::Status AtKey(const Recipe& recipe, std::string_view key, const absl::Status& error);

// "FILE: line N: KEY: problem"
template <typename... Parts>
absl::Status RecipeError(const Recipe& recipe, std::string_view key, const Parts&... problem) {
  return AtKey(recipe, key, DataLoss(key, key.empty() ? "" : ": ", problem...));
}

// The template that stands for `text` itself.
std::string Literal(std::string_view text);

// Whether `text` can be a placeholder's name, and so a file's too.
bool IsName(std::string_view text);

// The values at one place in a pipeline: its own, then the recipe's variables, then `fallback`.
class Scope {
 public:
  using Fallback =
      std::function<absl::StatusOr<std::optional<RecipeValue>>(const std::string& name)>;

  // `recipe` must outlive the scope and its copies.
  Scope(const Recipe& recipe, Fallback fallback)
      : recipe_(&recipe), fallback_(std::move(fallback)) {}

  // `value` is plain text.
  void Set(const std::string& name, RecipeValue value) { values_[name] = std::move(value); }
  Scope With(const std::string& name, RecipeValue value) const;

  // Errors name `key`. A list inside other text has spaces between its items.
  absl::StatusOr<std::string> Text(std::string_view pattern, std::string_view key) const;
  absl::StatusOr<std::vector<std::string>> Words(const std::vector<std::string>& patterns,
                                                 std::string_view key) const;
  // Shell text in which no value can be taken for code.
  absl::StatusOr<std::string> Script(std::string_view pattern, std::string_view key) const;

 private:
  class Expansion;

  const Recipe* recipe_;
  Fallback fallback_;
  std::map<std::string, RecipeValue> values_;
};

}  // namespace perfkit::pgo
