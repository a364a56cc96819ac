// Trains and optimizes the program of a recipe, and prints where the result is.
//
//   pipeline RECIPE.toml

#include "perfkit/pgo/pipeline.h"

#include <iostream>

#include "fail.h"

int main(int argc, char** argv) {
  if (argc != 2) return Fail(absl::InvalidArgumentError("usage: pipeline RECIPE.toml"));

  const auto recipe = perfkit::LoadRecipe(argv[1]);
  if (!recipe.ok()) return Fail(recipe.status());
  const auto run =
      perfkit::RunPipeline(*recipe, {.stages = {.train = true, .optimize = true},
                                     .environment = perfkit::Environment::ReadCurrent()});
  if (!run.ok()) return Fail(run.status());
  std::cout << run->program.string() << "\n";
  return 0;
}
