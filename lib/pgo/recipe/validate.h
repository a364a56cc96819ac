// The rules of a recipe that hold however it was made, in TOML or in C++.
#pragma once

#include "absl/status/status.h"
#include "perfkit/pgo/recipe.h"

namespace perfkit::pgo {

// Fills in what the preset implies and what components and BOLT leave to the recipe, but not the
// places in the work folder. Then checks all that does not depend on placeholders.
absl::Status CompleteRecipe(Recipe& recipe);

}  // namespace perfkit::pgo
