#include "pgo/pipeline/presets.h"

#include "base/containers.h"
#include "base/status.h"

namespace perfkit::pgo {
namespace {

namespace fs = std::filesystem;
using Flags = std::vector<std::string>;

constexpr std::string_view kKeepRelocations = "-Wl,--emit-relocs";

// "/usr/bin/clang-19" gives "/usr/bin/clang++-19".
std::string CxxCompiler(std::string compiler) {
  for (const auto& [c, cxx] : {std::pair(kClang, "clang++"), {kGcc, "g++"}, {"cc", "c++"}}) {
    const size_t name = compiler.rfind(c);
    if (name != std::string::npos && compiler.find_first_of("/+", name) == std::string::npos)
      return compiler.replace(name, c.size(), cxx);
  }
  return compiler;
}

void AddFlags(Environment& environment, std::string_view name, std::string_view if_unset,
              const Flags& flags) {
  const std::string all = Cat(environment.Get(name).value_or(if_unset), " ", ShellForm(flags));
  if (!Trimmed(all).empty()) environment.Set(name, Trimmed(all));
}

void ApplyMake(const Context& context, Flags compile, bool is_for_bolt, CommandSetup& setup) {
  // BOLT cannot follow the functions that GCC splits.
  if (is_for_bolt && context.recipe.preset == RecipePreset::kGcc)
    compile.emplace_back("-fno-reorder-blocks-and-partition");
  Flags link = compile;
  if (is_for_bolt) link.emplace_back(kKeepRelocations);
  setup.scope.Set("flags", link);
  setup.adjust = [compiler = context.places.compiler, compile, link](Invocation& invocation) {
    Environment& environment = invocation.environment;
    environment.Set("CC", compiler);
    environment.Set("CXX", CxxCompiler(compiler));
    // Autoconf optimizes by default only while these are unset.
    AddFlags(environment, "CFLAGS", "-O2", compile);
    AddFlags(environment, "CXXFLAGS", "-O2", compile);
    AddFlags(environment, "LDFLAGS", "", link);
    return absl::OkStatus();
  };
}

void ApplyCargo(Context& context, Flags flags, bool is_for_bolt, const fs::path& out,
                CommandSetup& setup) {
  if (is_for_bolt) Append(flags, Flags{Cat("-Clink-arg=", kKeepRelocations), "-Cstrip=none"});
  setup.scope.Set("flags", flags);
  setup.adjust = [&context, flags, out](Invocation& invocation) -> absl::Status {
    Environment& environment = invocation.environment;
    ASSIGN_OR_RETURN(cargo::BuildSettings settings,
                     context.compiler.CargoSettings(invocation.working_directory, environment));
    Append(settings.rustflags, flags);
    cargo::SetRustflags(settings.rustflags, environment);
    // Without a target, the flags would instrument build scripts too.
    environment.Set("CARGO_BUILD_TARGET", settings.target);
    environment.Set("CARGO_TARGET_DIR", out.native());
    if (context.places.compiler != kRustc) environment.Set("RUSTC", context.places.compiler);
    return absl::OkStatus();
  };
}

Flags GccFlags(const Context& context, const Component& component, BuildKind kind) {
  const bool may_be_stale = !context.recipe.use_profile.empty();
  Flags flags;
  if (kind == BuildKind::kInstrumented) {
    flags = {Cat("-fprofile-generate=", component.raw), "-fprofile-update=prefer-atomic"};
    if (may_be_stale) flags.emplace_back("-ftest-coverage");  // Its notes list the functions.
  } else {
    // What training never ran has no profile, and neither have the probes of a configure script.
    flags = {Cat("-fprofile-use=", GcdaFolderOf(context, component)), "-Wno-missing-profile"};
    if (may_be_stale) flags.emplace_back("-Wno-error=coverage-mismatch");
  }
  return flags;
}

Flags ProfileFlags(const Context& context, BuildKind kind) {
  if (kind == BuildKind::kBaseline || context.places.components.empty()) return {};
  const Recipe& recipe = context.recipe;
  const Component& component = context.places.components.front();
  if (recipe.preset == RecipePreset::kGcc) return GccFlags(context, component, kind);
  const char* option = recipe.preset == RecipePreset::kCargo ? "-Cprofile-" : "-fprofile-";
  if (kind == BuildKind::kInstrumented) return {Cat(option, "generate=", component.raw)};
  if (kind == BuildKind::kContextSensitive)
    return {Cat("-fprofile-use=", FirstRoundOf(context, component)),
            Cat("-fcs-profile-generate=", component.raw)};
  Flags flags = {
      Cat(option, "use=", component.copy_to.empty() ? component.profile : component.copy_to)};
  if (recipe.preset == RecipePreset::kClang && !recipe.use_profile.empty())
    flags.emplace_back("-Wno-error=backend-plugin");
  return flags;
}

}  // namespace

void ApplyPreset(Context& context, BuildKind kind, const fs::path& out, CommandSetup& setup) {
  const bool is_for_bolt = kind == BuildKind::kOptimized && !context.recipe.bolt.empty();
  if (context.recipe.preset == RecipePreset::kCargo) {
    ApplyCargo(context, ProfileFlags(context, kind), is_for_bolt, out, setup);
  } else {
    ApplyMake(context, ProfileFlags(context, kind), is_for_bolt, setup);
  }
}

fs::path FirstRoundOf(const Context& context, const Component& component) {
  return context.places.work / Cat(component.recipe->name, "-first.profdata");
}

fs::path GcdaFolderOf(const Context& context, const Component& component) {
  return context.places.work / Cat(component.recipe->name, "-gcda");
}

}  // namespace perfkit::pgo
