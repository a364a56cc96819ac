#include "pgo/pipeline/context.h"

#include <algorithm>

#include "base/io/files.h"
#include "base/status.h"
#include "base/text/fingerprint.h"
#include "base/threads/parallel.h"
#include "perfkit/storage/open_store.h"

namespace perfkit::pgo {
namespace {

namespace fs = std::filesystem;

fs::path Normal(const fs::path& path) {
  const fs::path normal = path.lexically_normal();
  return normal.has_filename() ? normal : normal.parent_path();
}

// The first x.y.z in `text`.
std::string FirstVersion(std::string_view text) {
  while (!text.empty()) {
    text.remove_prefix(std::min(text.find_first_of("0123456789"), text.size()));
    const std::string_view number = text.substr(0, text.find_first_not_of("0123456789."));
    if (std::ranges::count(number, '.') == 2 && !number.ends_with('.')) return std::string(number);
    text.remove_prefix(number.size());
  }
  return "";
}

}  // namespace

Context::Context(const Recipe& recipe, const PipelineOptions& options, bool is_dry)
    : recipe_(&recipe),
      options_(&options),
      session_(options, is_dry),
      scope_(recipe, [this](const std::string& name) { return LookUp(name); }),
      environment_(options.environment) {}

absl::StatusOr<std::unique_ptr<Context>> Context::Create(const Recipe& recipe,
                                                         const PipelineOptions& options,
                                                         bool is_dry) {
  std::unique_ptr<Context> context(new Context(recipe, options, is_dry));
  RETURN_IF_ERROR(context->Settle());
  return context;
}

absl::Status Context::Settle() {
  ASSIGN_OR_RETURN(base_, AbsolutePath(recipe_->base));
  scope_.Set("name", recipe_->name);
  scope_.Set("here", base_);
  ASSIGN_OR_RETURN(work_, Path(scope_, recipe_->work, "work"));
  if (work_.empty()) return RecipeError(*recipe_, "work", "it is empty");
  scope_.Set("work", work_);
  ASSIGN_OR_RETURN(compiler_, Program(recipe_->compiler, "compiler"));
  if (!compiler_.empty()) scope_.Set("compiler", compiler_);
  ASSIGN_OR_RETURN(directory_, Path(scope_, recipe_->directory, "directory"));
  if (directory_.empty()) directory_ = base_;
  for (const auto& [name, pattern] : recipe_->env) {
    if (const auto value = scope_.Text(pattern, ""); value.ok()) environment_.Set(name, *value);
  }

  std::set<fs::path> profiles;
  for (size_t index = 0; index < recipe_->components.size(); ++index) {
    ASSIGN_OR_RETURN(Component component, SettleComponent(index));
    if (!profiles.insert(component.profile).second) {
      return RecipeError(*recipe_, component.key + ".profile",
                         "another component has this path too");
    }
    scope_.Set("raw." + component.recipe->name, component.raw);
    scope_.Set("profile." + component.recipe->name, component.profile);
    components_.push_back(std::move(component));
  }
  return absl::OkStatus();
}

absl::StatusOr<Component> Context::SettleComponent(size_t index) const {
  const RecipeComponent& given = recipe_->components[index];
  const Scope scope = scope_.With("component", given.name);
  Component component{.recipe = &given, .key = Cat("component[", index, "]")};
  const auto key = [&](const char* name) {
    const std::string own = Cat(component.key, ".", name);
    return recipe_->lines.contains(name) && !recipe_->lines.contains(own) ? name : own;
  };
  ASSIGN_OR_RETURN(component.compiler, Program(given.compiler, key("compiler")));
  ASSIGN_OR_RETURN(component.llvm_profdata, Program(given.llvm_profdata, key("llvm_profdata")));
  ASSIGN_OR_RETURN(component.raw, Path(scope, given.raw, key("raw")));
  ASSIGN_OR_RETURN(component.profile, Path(scope, given.profile, key("profile")));
  ASSIGN_OR_RETURN(component.copy_to, Path(scope, given.copy_to, key("copy_to")));
  if (component.raw.empty()) component.raw = work_ / "raw" / given.name;
  if (component.profile.empty()) component.profile = work_ / Cat(given.name, ".profdata");
  if (component.raw.native().find('%') != std::string::npos) {
    return RecipeError(*recipe_, given.raw.empty() ? "work" : key("raw"),
                       Cat("LLVM's runtime would take the % in ", component.raw,
                           " for a pattern; choose another place, as with --set work=FOLDER"));
  }
  return component;
}

absl::StatusOr<fs::path> Context::Path(const Scope& scope, std::string_view pattern,
                                       std::string_view key) const {
  ASSIGN_OR_RETURN(const std::string text, scope.Text(pattern, key));
  return text.empty() ? fs::path() : Normal(base_ / text);
}

absl::StatusOr<std::string> Context::Program(std::string_view pattern, std::string_view key) const {
  ASSIGN_OR_RETURN(const std::string text, scope_.Text(pattern, key));
  return text.find('/') == std::string::npos ? text : Normal(base_ / text).native();
}

absl::StatusOr<std::string> Context::Location(std::string_view pattern,
                                              std::string_view key) const {
  ASSIGN_OR_RETURN(std::string text, scope_.Text(pattern, key));
  if (text.empty()) return RecipeError(*recipe_, key, "it is empty");
  if (!IsUrl(text)) return Normal(base_ / text).native();
  if (text.ends_with('/') && !text.ends_with("//")) text.pop_back();
  return text;
}

absl::StatusOr<std::shared_ptr<BlobStore>> Context::OpenStore(std::string_view location) const {
  return options_->open_store ? options_->open_store(location) : OpenBlobStore(location);
}

absl::StatusOr<Invocation> Context::Prepare(const RecipeCommand& command,
                                            const Setting& setting) const {
  const Scope& scope = setting.scope;
  Invocation invocation{.environment = options_->environment};
  if (command.shell.empty()) {
    ASSIGN_OR_RETURN(invocation.arguments, scope.Words(command.run, command.key));
  } else {
    ASSIGN_OR_RETURN(std::string script, scope.Script(command.shell, command.key));
    invocation.arguments = {"/bin/sh", "-ec", std::move(script)};
  }
  if (invocation.arguments.empty() || invocation.arguments.front().empty()) {
    return RecipeError(*recipe_, command.key, "the command is empty");
  }
  ASSIGN_OR_RETURN(const std::string directory, scope.Text(command.directory, command.key));
  invocation.working_directory = Normal(directory_ / directory);
  for (const auto* variables : {&recipe_->env, &command.env}) {
    for (const auto& [name, pattern] : *variables) {
      const std::string key = variables == &command.env ? command.key : Cat("env.", name);
      ASSIGN_OR_RETURN(const std::string value, scope.Text(pattern, key));
      invocation.environment.Set(name, value);
    }
  }
  if (setting.adjust) RETURN_IF_ERROR(setting.adjust(invocation));
  return invocation;
}

absl::StatusOr<std::vector<Invocation>> Context::Prepare(const RecipeCommands& commands,
                                                         const Setting& setting) const {
  std::vector<Invocation> invocations;
  for (const RecipeCommand& command : commands) {
    ASSIGN_OR_RETURN(invocations.emplace_back(), Prepare(command, setting));
  }
  return invocations;
}

absl::Status Context::Run(const RecipeCommands& commands, const Setting& setting,
                          const ProcessOptions& process) {
  for (const RecipeCommand& command : commands) {
    ASSIGN_OR_RETURN(const Invocation invocation, Prepare(command, setting));
    RETURN_IF_ERROR(session_.Run(invocation, process));
  }
  return absl::OkStatus();
}

ToolFinder Context::Finder() const {
  return {environment_, IsFolder(directory_) ? directory_ : base_, options_->read.monitor};
}

absl::StatusOr<std::string> Context::AskCompiler(std::vector<std::string> arguments) {
  arguments.insert(arguments.begin(), compiler_);
  if (!answers_.contains(arguments)) answers_.emplace(arguments, Finder().Ask(arguments));
  return answers_.at(arguments);
}

absl::StatusOr<cargo::BuildSettings> Context::CargoSettings(const fs::path& directory,
                                                            const Environment& environment) {
  return cargo::ReadBuildSettings(directory, environment, [&](std::vector<std::string> arguments) {
    absl::StatusOr<std::string> answer = AskCompiler(std::move(arguments));
    return answer.ok() || !session_.is_dry() ? answer : "host: {triple}";
  });
}

absl::StatusOr<std::optional<RecipeValue>> Context::LookUp(const std::string& name) {
  constexpr std::string_view kEnvironment = "env.";
  if (name.starts_with(kEnvironment)) {
    return std::string(options_->environment.Get(name.substr(kEnvironment.size())).value_or(""));
  }
  if (name.starts_with("input.")) return LookUpInput(name);
  if (name == "version") return LookUpVersion();
  if (name == "jobs") return Cat(ThreadCount(options_->read.threads));
  if (name == "temp") {
    ASSIGN_OR_RETURN(const fs::path temp, AbsolutePath(options_->read.temporary_directory));
    return temp.native();
  }
  if (name == "triple" && recipe_->preset == RecipePreset::kCargo && !directory_.empty()) {
    ASSIGN_OR_RETURN(const cargo::BuildSettings settings, CargoSettings(directory_, environment_));
    return settings.target;
  }
  return std::nullopt;
}

absl::StatusOr<std::optional<RecipeValue>> Context::LookUpVersion() {
  if (compiler_.empty()) {
    return RecipeError(*recipe_, "compiler",
                       "{version} needs this key, or else a variable called version");
  }
  const absl::StatusOr<std::string> answer = AskCompiler({"--version"});
  const std::string version = FirstVersion(answer.value_or(""));
  if (!version.empty()) return version;
  // The compiler may be what the recipe builds.
  if (session_.is_dry()) return "{version}";
  RETURN_IF_ERROR(answer.status());
  return FailedPrecondition(compiler_, " --version shows no x.y.z; use --set version=VERSION");
}

absl::StatusOr<std::optional<RecipeValue>> Context::LookUpInput(const std::string& name) {
  const auto given = std::ranges::find_if(
      recipe_->inputs, [&](const RecipeInput& each) { return name == "input." + each.name; });
  if (given == recipe_->inputs.end() || work_.empty()) return std::nullopt;
  const std::string key = Cat("input[", given - recipe_->inputs.begin(), "]");
  if (!used_inputs_.contains(given->name)) {
    if (!inputs_being_settled_.insert(name).second) {
      return RecipeError(*recipe_, key, "it is defined by means of itself");
    }
    Input input{.unpack = given->unpack};
    const absl::StatusOr<std::string> store = Location(given->store, key + ".store");
    const absl::StatusOr<std::string> object = scope_.Text(given->key, key + ".key");
    inputs_being_settled_.erase(name);
    ASSIGN_OR_RETURN(input.store, store);
    ASSIGN_OR_RETURN(input.key, object);
    if (const absl::Status valid = CheckKey(input.key); !valid.ok()) {
      return RecipeError(*recipe_, key + ".key", MessageOf(valid));
    }
    // Named after its origin, so that another version is fetched and the same one is not.
    input.path =
        work_ / "inputs" / Fingerprint(Cat(input.store, "/", input.key, input.unpack ? "/" : ""));
    if (!input.unpack) input.path /= fs::path(input.key).filename();
    used_inputs_.emplace(given->name, std::move(input));
  }
  return used_inputs_.at(given->name).path.native();
}

}  // namespace perfkit::pgo
