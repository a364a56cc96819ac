#include "pgo/pipeline/context/places.h"

#include <algorithm>

#include "base/io/files.h"
#include "base/status.h"
#include "perfkit/storage/open_store.h"

namespace perfkit::pgo {

namespace fs = std::filesystem;

fs::path NormalPath(const fs::path& path) {
  const fs::path normal = path.lexically_normal();
  return normal.has_filename() ? normal : normal.parent_path();
}

absl::Status Places::Settle() {
  ASSIGN_OR_RETURN(base, AbsolutePath(recipe_->base));
  scope_->Set("name", recipe_->name);
  scope_->Set("here", base);
  ASSIGN_OR_RETURN(work, Path(*scope_, recipe_->work, "work"));
  if (work.empty()) return RecipeError(*recipe_, "work", "it is empty");
  scope_->Set("work", work);
  ASSIGN_OR_RETURN(compiler, Program(recipe_->compiler, "compiler"));
  if (!compiler.empty()) scope_->Set("compiler", compiler);
  ASSIGN_OR_RETURN(directory, Path(*scope_, recipe_->directory, "directory"));
  if (directory.empty()) directory = base;
  for (const auto& [name, pattern] : recipe_->env) {
    if (const auto value = scope_->Text(pattern, ""); value.ok()) environment.Set(name, *value);
  }
  for (const RecipeComponent& given : recipe_->components) RETURN_IF_ERROR(AddComponent(given));
  return absl::OkStatus();
}

absl::Status Places::AddComponent(const RecipeComponent& given) {
  const Scope scope = scope_->With("component", given.name);
  const std::string table = Cat("component[", components.size(), "].");
  // For errors: the component's own key, unless the value came from the top of the recipe.
  const auto key = [&](const char* name) {
    const std::string own = table + name;
    return recipe_->lines.contains(name) && !recipe_->lines.contains(own) ? name : own;
  };
  Component component{.recipe = &given};
  ASSIGN_OR_RETURN(component.compiler, Program(given.compiler, key("compiler")));
  ASSIGN_OR_RETURN(component.llvm_profdata, Program(given.llvm_profdata, key("llvm_profdata")));
  ASSIGN_OR_RETURN(component.raw, Path(scope, given.raw, key("raw")));
  ASSIGN_OR_RETURN(component.profile, Path(scope, given.profile, key("profile")));
  ASSIGN_OR_RETURN(component.copy_to, Path(scope, given.copy_to, key("copy_to")));
  const bool is_gcc = recipe_->preset == RecipePreset::kGcc;
  if (component.raw.empty()) component.raw = work / "raw" / given.name;
  if (component.profile.empty())
    component.profile = work / Cat(given.name, is_gcc ? ".gcda.tar" : ".profdata");
  if (component.raw.native().find('%') != std::string::npos) {
    return RecipeError(*recipe_, given.raw.empty() ? "work" : key("raw"),
                       "LLVM's runtime would take the % in ", component.raw,
                       " for a pattern; choose another place, as with ",
                       remedy::With("variables", "work=FOLDER"));
  }
  if (std::ranges::count(components, component.profile, &Component::profile) > 0) {
    return RecipeError(*recipe_, table + "profile", "another component has this path too");
  }
  scope_->Set("raw." + given.name, component.raw);
  scope_->Set("profile." + given.name, component.profile);
  components.push_back(std::move(component));
  return absl::OkStatus();
}

absl::StatusOr<fs::path> Places::Path(const Scope& scope, std::string_view pattern,
                                      std::string_view key) const {
  ASSIGN_OR_RETURN(const std::string text, scope.Text(pattern, key));
  return text.empty() ? fs::path() : NormalPath(base / text);
}

absl::StatusOr<std::string> Places::Program(std::string_view pattern, std::string_view key) const {
  ASSIGN_OR_RETURN(const std::string text, scope_->Text(pattern, key));
  return text.find('/') == std::string::npos ? text : NormalPath(base / text).native();
}

absl::StatusOr<std::string> Places::Location(std::string_view pattern, std::string_view key) const {
  ASSIGN_OR_RETURN(std::string text, scope_->Text(pattern, key));
  if (text.empty()) return RecipeError(*recipe_, key, "it is empty");
  if (!IsUrl(text)) return NormalPath(base / text).native();
  if (text.ends_with('/') && !text.ends_with("//")) text.pop_back();
  return text;
}

}  // namespace perfkit::pgo
