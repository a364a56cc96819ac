#include "pgo/recipe/validate.h"

#include <algorithm>
#include <set>

#include "base/status.h"
#include "pgo/recipe/scope.h"

namespace perfkit::pgo {
namespace {

template <typename Value>
void Default(Value& value, const Value& fallback) {
  if (value.empty()) value = fallback;
}

// Cargo leaves the program under the target and the target folder that the pipeline sets.
std::string CargoProgram(const std::string& program) {
  constexpr std::string_view kUsualFolder = "target/";
  if (program.starts_with(kUsualFolder)) {
    const std::string rest = program.substr(kUsualFolder.size());
    const std::string first = rest.substr(0, rest.find('/'));
    // A profile's name may have dashes too, but only the program follows that.
    const bool names_target =
        first == "{triple}" ||
        (std::ranges::count(first, '-') >= 2 &&
         std::ranges::count(rest, '/') >= (rest.find("/examples/") == std::string::npos ? 2 : 3));
    return Cat(names_target ? "{out}/" : "{out}/{triple}/", rest);
  }
  const bool is_bare_name = !program.empty() && program.find('/') == std::string::npos;
  return is_bare_name ? Cat("{out}/{triple}/release/", program) : program;
}

void FillIn(Recipe& recipe) {
  if (recipe.preset == RecipePreset::kClang) Default<std::string>(recipe.compiler, "clang");
  if (recipe.preset == RecipePreset::kGcc) {
    Default<std::string>(recipe.compiler, "gcc");
    if (recipe.publish && recipe.publish->profiles == RecipePublishing().profiles)
      recipe.publish->profiles = "{name}-{version}-{component}.gcda.tar.xz";
  }
  if (recipe.preset == RecipePreset::kCargo) {
    Default<std::string>(recipe.compiler, "rustc");
    Default(recipe.build, {{.run = {"cargo", "build", "--release"}, .key = "build"}});
    recipe.program = CargoProgram(recipe.program);
  }
  // BOLT alone can take a program that is there already.
  if (!recipe.pgo && !recipe.program.empty())
    Default(recipe.build, {{.run = {"true"}, .key = "build"}});
  if (recipe.measure == BenchmarkMeasure::kInstructions && recipe.repeat == Recipe().repeat &&
      !recipe.lines.contains("repeat"))
    recipe.repeat = "1";
  Default(recipe.optimized_build, recipe.build);
  Default(recipe.benchmarks, recipe.train);
  if (recipe.pgo) Default(recipe.components, {{.name = recipe.name}});
  for (RecipeComponent& component : recipe.components) {
    Default(component.build, recipe.build);
    Default(component.train, recipe.train);
    Default(component.compiler, recipe.compiler);
    Default(component.llvm_profdata, recipe.llvm_profdata);
  }
  for (RecipeBolt& bolt : recipe.bolt) {
    Default(bolt.name, recipe.name);
    Default(bolt.train, recipe.train);
    if (!recipe.program.empty()) Default<std::string>(bolt.file, "{program}");
  }
}

absl::Status CheckName(const Recipe& recipe, std::string_view key, std::string_view name) {
  if (IsName(name)) return absl::OkStatus();
  return RecipeError(recipe, key, "'", name,
                     "' is not a name: use letters, digits, '_', '-' and '.'");
}

template <typename Part>
absl::Status CheckNames(const Recipe& recipe, std::string_view table,
                        const std::vector<Part>& parts) {
  std::set<std::string> seen;
  for (const Part& part : parts) {
    const std::string key = Cat(table, "[", seen.size(), "].name");
    RETURN_IF_ERROR(CheckName(recipe, key, part.name));
    if (!seen.insert(part.name).second) {
      return RecipeError(recipe, key, "another one is called '", part.name, "' too");
    }
  }
  return absl::OkStatus();
}

absl::Status CheckVariables(const Recipe& recipe) {
  const std::set<std::string> taken = {"build", "compiler", "component", "flags", "here",   "name",
                                       "out",   "profile",  "program",   "raw",   "target", "work"};
  for (const auto& [name, value] : recipe.variables) {
    const std::string key = Cat("variables.", name);
    RETURN_IF_ERROR(CheckName(recipe, key, name));
    if (taken.contains(name)) {
      return RecipeError(recipe, key, "the pipeline sets this placeholder; choose another name");
    }
  }
  return absl::OkStatus();
}

absl::Status CheckNothingIsMissing(const Recipe& recipe) {
  const auto missing = [&](std::string_view key, std::string_view purpose) {
    return RecipeError(recipe, key, "this key is missing; it is ", purpose);
  };
  for (const RecipeComponent& component : recipe.components) {
    if (component.build.empty()) return missing("build", "the command that builds the program");
    if (component.train.empty() && recipe.use_profile.empty())
      return missing("train", "the command that exercises the program");
  }
  if (recipe.optimized_build.empty()) {
    return missing("optimized_build", "the command that builds with the profiles");
  }
  for (size_t index = 0; index < recipe.bolt.size(); ++index) {
    const std::string key = Cat("bolt[", index, "].");
    if (recipe.bolt[index].file.empty()) {
      return missing(key + "file", "what BOLT rewrites, unless the recipe has a `program`");
    }
    if (recipe.bolt[index].train.empty()) return missing(key + "train", "what exercises the file");
  }
  return absl::OkStatus();
}

absl::Status CheckKeysAgree(const Recipe& recipe) {
  const auto wrong = [&](std::string_view key, std::string_view problem) {
    return RecipeError(recipe, key, problem);
  };
  if (!recipe.pgo && recipe.bolt.empty())
    return wrong("pgo", "without it there is only BOLT to do; set bolt = true");
  if (!recipe.pgo &&
      (!recipe.components.empty() || !recipe.use_profile.empty() || recipe.context_sensitive))
    return wrong("pgo", "a component, use_profile and context_sensitive all need it");
  if (recipe.context_sensitive && recipe.preset != RecipePreset::kClang)
    return wrong("context_sensitive", "only clang can do that, so it needs preset = \"clang\"");
  if (recipe.max_stale && recipe.use_profile.empty())
    return wrong("max_stale", "it judges the profile that use_profile names, and there is none");
  if (recipe.publish && recipe.publish->min_speedup.value_or(1) < 0.5)
    return wrong("publish.min_speedup", "it is a ratio, such as 1.05 for 5% faster");
  for (size_t index = 0; index < recipe.bolt.size(); ++index) {
    const RecipeBolt& bolt = recipe.bolt[index];
    if (bolt.duration && (bolt.method != BoltMethod::kSample || *bolt.duration <= 0))
      return wrong(Cat("bolt[", index, "].duration"),
                   "it is the seconds to sample for, and needs method = \"sample\"");
  }
  return absl::OkStatus();
}

}  // namespace

absl::Status CompleteRecipe(Recipe& recipe) {
  RETURN_IF_ERROR(CheckName(recipe, "name", recipe.name));
  FillIn(recipe);
  RETURN_IF_ERROR(CheckNames(recipe, "component", recipe.components));
  RETURN_IF_ERROR(CheckNames(recipe, "bolt", recipe.bolt));
  RETURN_IF_ERROR(CheckNames(recipe, "input", recipe.inputs));
  RETURN_IF_ERROR(CheckVariables(recipe));
  RETURN_IF_ERROR(CheckKeysAgree(recipe));
  if (recipe.preset != RecipePreset::kCustom && recipe.components.size() > 1) {
    return RecipeError(recipe, "preset", "a preset passes one profile, so it takes one component");
  }
  return CheckNothingIsMissing(recipe);
}

}  // namespace perfkit::pgo
