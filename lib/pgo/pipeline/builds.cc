#include "pgo/pipeline/builds.h"

#include "base/io/files.h"
#include "base/status.h"
#include "base/text/fingerprint.h"
#include "pgo/pipeline/gcc_names.h"
#include "pgo/pipeline/presets.h"
#include "pgo/pipeline/profile_use.h"
#include "pgo/pipeline/transfers.h"

namespace perfkit::pgo {
namespace {

std::string NameOf(BuildKind kind, const Component* component) {
  if (kind == BuildKind::kInstrumented) return Cat("instrumented-", component->recipe->name);
  if (kind == BuildKind::kContextSensitive) return Cat("context-", component->recipe->name);
  return kind == BuildKind::kBaseline ? "baseline" : "optimized";
}

// GCC knows a static function by the path of its object, so both of its builds need the same.
bool SharesFolder(const Recipe& recipe, BuildKind kind) {
  return recipe.preset == RecipePreset::kGcc && kind != BuildKind::kBaseline;
}

}  // namespace

bool BuildsCoexist(const Recipe& recipe) {
  return !recipe.program.empty() || recipe.preset == RecipePreset::kCargo;
}

PlannedBuild::PlannedBuild(Context& context, BuildKind kind, const Component* component)
    : context_(&context),
      kind_(kind),
      component_(component),
      name_(NameOf(kind, component)),
      out_(context.places.work / "builds" /
           (SharesFolder(context.recipe, kind) ? "optimized" : name_)),
      setup_{.scope = context.scope},
      workloads_(setup_) {}

absl::StatusOr<PlannedBuild> PlannedBuild::Plan(Context& context, BuildKind kind,
                                                const Component* component) {
  const Recipe& recipe = context.recipe;
  PlannedBuild build(context, kind, component);
  Scope& scope = build.setup_.scope;
  scope.Set("build", build.name_);
  scope.Set("out", build.out_);
  if (component == nullptr && context.places.components.size() == 1)
    component = context.places.components.data();
  if (component != nullptr) {
    scope.Set("component", component->recipe->name);
    scope.Set("raw", component->raw);
    scope.Set("profile", component->profile);
  }
  if (recipe.preset != RecipePreset::kCustom) ApplyPreset(context, kind, build.out_, build.setup_);

  build.workloads_ = {.scope = scope};
  if (recipe.program.empty()) {
    // Then the workloads are cargo's own, such as `cargo test`, and need the same flags.
    if (recipe.preset == RecipePreset::kCargo) build.workloads_ = build.setup_;
    return build;
  }
  ASSIGN_OR_RETURN(const std::string program, scope.Text(recipe.program, "program"));
  build.built_program_ = (context.places.directory / program).lexically_normal();
  build.program_ = build.built_program_.native().starts_with((build.out_ / "").native())
                       ? build.built_program_
                       : build.out_ / build.built_program_.filename();
  scope.Set("program", build.built_program_);
  build.workloads_.scope.Set("program", build.program_);
  build.workloads_.adjust = [folder = build.products().library_folder()](Invocation& invocation) {
    if (IsFolder(folder)) invocation.environment.Prepend("LD_LIBRARY_PATH", folder.native());
    return absl::OkStatus();
  };
  return build;
}

// What an optimized build depends on besides its commands: the profiles, and the files for BOLT.
absl::StatusOr<std::string> PlannedBuild::Inputs() const {
  std::string inputs;
  if (kind_ == BuildKind::kContextSensitive)
    return Fingerprint(ReadFile(FirstRoundOf(*context_, *component_)).value_or(""));
  if (kind_ != BuildKind::kOptimized) return inputs;
  for (const Component& component : context_->places.components) {
    if (context_->session.is_dry() && !Exists(component.profile)) continue;
    ASSIGN_OR_RETURN(const std::string bytes, ReadFile(component.profile));
    inputs += Fingerprint(bytes);
  }
  for (const RecipeBolt& bolt : context_->recipe.bolt)
    inputs += Cat(bolt.name, "=", bolt.file, "\n");
  return inputs;
}

absl::Status PlannedBuild::Ensure() const {
  Session& session = context_->session;
  ASSIGN_OR_RETURN(const std::string inputs, Inputs());
  return session.Once(key(), inputs, program_, [&] {
    if (SharesFolder(context_->recipe, kind_)) {
      RETURN_IF_ERROR(session.Forget("build/optimized"));
      for (const Component& each : context_->places.components)
        RETURN_IF_ERROR(session.Forget("build/" + NameOf(BuildKind::kInstrumented, &each)));
    }
    RETURN_IF_ERROR(session.Forget(BuildsCoexist(context_->recipe) ? key() : "build"));
    return session.Step(Cat("build ", name_), [&] { return Make(); });
  });
}

absl::Status PlannedBuild::CheckUsedBy(const RecipeCommands& commands,
                                       const CommandSetup& setup) const {
  if (program_ == built_program_ || commands.empty()) return absl::OkStatus();
  ASSIGN_OR_RETURN(const std::vector<Invocation> invocations,
                   PrepareCommands(*context_, commands, {setup.scope}));
  for (const Invocation& invocation : invocations) {
    const std::string text = ShellForm(invocation, context_->options.environment);
    if (text.find("builds/" + name_) != std::string::npos) return absl::OkStatus();
  }
  return RecipeError(context_->recipe, commands.front().key,
                     "this would run whichever build came last; name the program as {program}");
}

absl::Status PlannedBuild::Make() const {
  Session& session = context_->session;
  const auto empty = [&] {
    RETURN_IF_ERROR(RemoveAll(out_));
    RETURN_IF_ERROR(CreateFolders(out_));
    return products().MarkStart();
  };
  RETURN_IF_ERROR(session.Do(Cat("empty ", out_), empty));
  RETURN_IF_ERROR(RunBuildCommands());
  if (!session.is_dry()) {
    context_->compiler.ForgetAnswers();
    if (!program_.empty() && !Exists(built_program_)) {
      return RecipeError(context_->recipe, "program", "the build made no ", built_program_);
    }
  }
  if (program_ != built_program_) RETURN_IF_ERROR(CopyFile(*context_, built_program_, program_));
  return session.is_dry() || program_.empty() ? absl::OkStatus() : Inspect();
}

absl::Status PlannedBuild::Inspect() const {
  const Products made = products();
  RETURN_IF_ERROR(made.KeepLibraries(program_));
  for (const std::filesystem::path& library : made.KeptLibraries())
    context_->session.log().Say(Cat("keep its library as ", library));
  // Other commands may have instrumented something that lies anywhere.
  if (component_ == nullptr || context_->recipe.preset == RecipePreset::kCustom ||
      !OpenLinked(program_))
    return absl::OkStatus();
  ASSIGN_OR_RETURN(const bool is_instrumented, made.AreInstrumented(program_));
  if (is_instrumented) return absl::OkStatus();
  return RecipeError(
      context_->recipe, "build",
      "the program is not instrumented: the build ignored the profile flags, or rebuilt nothing. ",
      context_->recipe.preset == RecipePreset::kCargo
          ? "It must not set rustflags or a target folder of its own"
          : "It must use CC, CFLAGS and LDFLAGS, or be given {compiler} and {flags}, and start "
            "from clean");
}

absl::Status PlannedBuild::RunBuildCommands() const {
  const Recipe& recipe = context_->recipe;
  if (component_ != nullptr) return RunCommands(*context_, component_->recipe->build, setup_);
  if (kind_ == BuildKind::kOptimized) return RunWithProfiles();
  if (recipe.build.empty()) return RecipeError(recipe, "build", "the baseline needs this key");
  return RunCommands(*context_, recipe.build, setup_);
}

absl::Status PlannedBuild::RunWithProfiles() const {
  const Recipe& recipe = context_->recipe;
  for (const Component& component : context_->places.components) {
    if (!component.copy_to.empty())
      RETURN_IF_ERROR(CopyFile(*context_, component.profile, component.copy_to));
    if (recipe.preset != RecipePreset::kGcc) continue;
    const std::filesystem::path folder = GcdaFolderOf(*context_, component);
    const auto unpack = [&] {
      ASSIGN_OR_RETURN(GcdaFiles files, ReadGcdaFiles(component.profile, context_->options.read));
      return WriteGcdaFolder(WithFolders(std::move(files), {out_, context_->places.directory}),
                             folder);
    };
    RETURN_IF_ERROR(
        context_->session.Do(Cat("unpack ", component.profile, " to ", folder), unpack));
  }
  if (context_->session.is_dry()) return RunCommands(*context_, recipe.optimized_build, setup_);
  ProfileUse use(*context_, products());
  RETURN_IF_ERROR(RunCommands(*context_, recipe.optimized_build, setup_,
                              {.on_output = [&](OutputStream stream, std::string_view bytes) {
                                use.Hear(stream, bytes);
                              }}));
  return use.Verdict();
}

}  // namespace perfkit::pgo
