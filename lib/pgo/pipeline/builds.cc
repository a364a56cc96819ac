#include "pgo/pipeline/builds.h"

#include "base/io/files.h"
#include "base/status.h"
#include "base/text/fingerprint.h"
#include "pgo/pipeline/presets.h"
#include "pgo/pipeline/profile_use.h"
#include "pgo/pipeline/transfers.h"

namespace perfkit::pgo {
namespace {

std::string NameOf(BuildKind kind, const Component* component) {
  if (kind == BuildKind::kInstrumented) return Cat("instrumented-", component->recipe->name);
  return kind == BuildKind::kBaseline ? "baseline" : "optimized";
}

}  // namespace

bool BuildsCoexist(const Recipe& recipe) {
  return !recipe.program.empty() || recipe.preset == RecipePreset::kCargo;
}

Build::Build(Context& context, BuildKind kind, const Component* component)
    : context_(&context),
      kind_(kind),
      component_(component),
      name_(NameOf(kind, component)),
      out_(context.work() / "builds" / name_),
      setting_{.scope = context.scope()},
      workloads_(setting_) {}

absl::StatusOr<Build> Build::Plan(Context& context, BuildKind kind, const Component* component) {
  const Recipe& recipe = context.recipe();
  Build build(context, kind, component);
  Scope& scope = build.setting_.scope;
  scope.Set("build", build.name_);
  scope.Set("out", build.out_);
  if (component == nullptr && context.components().size() == 1)
    component = context.components().data();
  if (component != nullptr) {
    scope.Set("component", component->recipe->name);
    scope.Set("raw", component->raw);
    scope.Set("profile", component->profile);
  }
  if (recipe.preset != RecipePreset::kCustom)
    ApplyPreset(context, kind, build.out_, build.setting_);

  build.workloads_ = {.scope = scope};
  if (recipe.program.empty()) {
    // Then the workloads are cargo's own, such as `cargo test`, and need the same flags.
    if (recipe.preset == RecipePreset::kCargo) build.workloads_ = build.setting_;
    return build;
  }
  ASSIGN_OR_RETURN(const std::string program, scope.Text(recipe.program, "program"));
  build.built_program_ = (context.directory() / program).lexically_normal();
  build.program_ = build.built_program_.native().starts_with((build.out_ / "").native())
                       ? build.built_program_
                       : build.out_ / build.built_program_.filename();
  scope.Set("program", build.built_program_);
  build.workloads_.scope.Set("program", build.program_);
  return build;
}

// The profiles' contents, and the files that BOLT goes on to change.
absl::StatusOr<std::string> Build::Inputs() const {
  std::string inputs;
  if (kind_ != BuildKind::kOptimized) return inputs;
  for (const Component& component : context_->components()) {
    if (context_->session().is_dry() && !Exists(component.profile)) continue;
    ASSIGN_OR_RETURN(const std::string bytes, ReadFile(component.profile));
    inputs += Fingerprint(bytes);
  }
  for (const RecipeBolt& bolt : context_->recipe().bolt)
    inputs += Cat(bolt.name, "=", bolt.file, "\n");
  return inputs;
}

absl::Status Build::Ensure() const {
  Session& session = context_->session();
  ASSIGN_OR_RETURN(const std::string inputs, Inputs());
  return session.Once(key(), inputs, program_, [&] {
    RETURN_IF_ERROR(session.Forget(BuildsCoexist(context_->recipe()) ? key() : "build"));
    return session.Step(Cat("build ", name_), [&] { return Make(); });
  });
}

absl::Status Build::CheckUsedBy(const RecipeCommands& commands, const Setting& setting) const {
  if (program_ == built_program_ || commands.empty()) return absl::OkStatus();
  ASSIGN_OR_RETURN(const std::vector<Invocation> invocations, context_->Prepare(commands, setting));
  for (const Invocation& invocation : invocations) {
    const std::string text = ShellForm(invocation, context_->options().environment);
    if (text.find("builds/" + name_) != std::string::npos) return absl::OkStatus();
  }
  return RecipeError(context_->recipe(), commands.front().key,
                     "this would run whichever build came last; name the program as {program}");
}

absl::Status Build::Make() const {
  Session& session = context_->session();
  RETURN_IF_ERROR(session.Do(Cat("empty ", out_), [&] {
    const absl::Status removed = RemoveAll(out_);
    return removed.ok() ? CreateFolders(out_) : removed;
  }));
  RETURN_IF_ERROR(RunCommands());
  if (!session.is_dry()) {
    context_->ForgetAnswers();
    if (!program_.empty() && !Exists(built_program_)) {
      return RecipeError(context_->recipe(), "program", Cat("the build made no ", built_program_));
    }
  }
  return program_ == built_program_ ? absl::OkStatus()
                                    : CopyFile(*context_, built_program_, program_);
}

absl::Status Build::RunCommands() const {
  const Recipe& recipe = context_->recipe();
  if (kind_ == BuildKind::kInstrumented) return context_->Run(component_->recipe->build, setting_);
  if (kind_ == BuildKind::kBaseline) {
    if (recipe.build.empty()) return RecipeError(recipe, "build", "the baseline needs this key");
    return context_->Run(recipe.build, setting_);
  }

  for (const Component& component : context_->components()) {
    if (component.copy_to.empty()) continue;
    RETURN_IF_ERROR(CopyFile(*context_, component.profile, component.copy_to));
  }
  if (context_->session().is_dry()) return context_->Run(recipe.optimized_build, setting_);
  ProfileUse use(*context_);
  RETURN_IF_ERROR(context_->Run(recipe.optimized_build, setting_,
                                {.on_output = [&](OutputStream stream, std::string_view bytes) {
                                  use.Hear(stream, bytes);
                                }}));
  return use.Verdict();
}

}  // namespace perfkit::pgo
