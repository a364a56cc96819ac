#include "pgo/pipeline/context/variables.h"

#include <algorithm>

#include "base/io/files.h"
#include "base/status.h"
#include "base/text/fingerprint.h"
#include "base/threads/parallel.h"

namespace perfkit::pgo {

namespace fs = std::filesystem;

absl::StatusOr<std::optional<RecipeValue>> Variables::LookUp(const std::string& name) {
  constexpr std::string_view kEnvironment = "env.";
  if (name.starts_with(kEnvironment)) {
    return std::string(options_->environment.Get(name.substr(kEnvironment.size())).value_or(""));
  }
  if (name.starts_with("input.")) return LookUpInput(name);
  if (name == "version") {
    if (!places_->compiler.empty()) return compiler_->Version();
    return RecipeError(*recipe_, "compiler",
                       "{version} needs this key, or else a variable called version");
  }
  if (name == "jobs") return Cat(ThreadCount(options_->read.threads));
  if (name == "temp") {
    ASSIGN_OR_RETURN(const fs::path temp, AbsolutePath(options_->read.temporary_directory));
    return temp.native();
  }
  if (name == "triple" && recipe_->preset == RecipePreset::kCargo && !places_->directory.empty()) {
    ASSIGN_OR_RETURN(const cargo::BuildSettings settings,
                     compiler_->CargoSettings(places_->directory, places_->environment));
    return settings.target;
  }
  return std::nullopt;
}

absl::StatusOr<std::optional<RecipeValue>> Variables::LookUpInput(const std::string& name) {
  const auto given = std::ranges::find_if(
      recipe_->inputs, [&](const RecipeInput& each) { return name == "input." + each.name; });
  if (given == recipe_->inputs.end() || places_->work.empty()) return std::nullopt;
  const std::string key = Cat("input[", given - recipe_->inputs.begin(), "]");
  if (!used_inputs_.contains(given->name)) {
    if (!inputs_being_settled_.insert(name).second) {
      return RecipeError(*recipe_, key, "it is defined by means of itself");
    }
    InputToFetch input{.unpack = given->unpack};
    const absl::StatusOr<std::string> store = places_->Location(given->store, key + ".store");
    const absl::StatusOr<std::string> object = scope_->Text(given->key, key + ".key");
    inputs_being_settled_.erase(name);
    ASSIGN_OR_RETURN(input.store, store);
    ASSIGN_OR_RETURN(input.key, object);
    if (const absl::Status valid = CheckKey(input.key); !valid.ok()) {
      return RecipeError(*recipe_, key + ".key", valid);
    }
    // Named after its origin, so that another version is fetched and the same one is not.
    input.path = places_->work / "inputs" /
                 Fingerprint(Cat(input.store, "/", input.key, input.unpack ? "/" : ""));
    if (!input.unpack) input.path /= fs::path(input.key).filename();
    used_inputs_.emplace(given->name, std::move(input));
  }
  return used_inputs_.at(given->name).path.native();
}

}  // namespace perfkit::pgo
