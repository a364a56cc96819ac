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
  const size_t name = compiler.rfind(kClang);
  if (name != std::string::npos && compiler.find_first_of("/+", name) == std::string::npos) {
    compiler.insert(name + kClang.size(), "++");
  }
  return compiler;
}

void AddFlags(Environment& environment, std::string_view name, std::string_view if_unset,
              const Flags& flags) {
  const std::string all = Cat(environment.Get(name).value_or(if_unset), " ", ShellForm(flags));
  if (!Trimmed(all).empty()) environment.Set(name, Trimmed(all));
}

void ApplyClang(const Context& context, const Flags& compile, bool is_for_bolt,
                CommandSetup& setup) {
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

}  // namespace

void ApplyPreset(Context& context, BuildKind kind, const fs::path& out, CommandSetup& setup) {
  const bool is_cargo = context.recipe.preset == RecipePreset::kCargo;
  const Component& component = context.places.components.front();
  const char* option = is_cargo ? "-Cprofile-" : "-fprofile-";
  Flags flags;
  if (kind == BuildKind::kInstrumented) flags.push_back(Cat(option, "generate=", component.raw));
  if (kind == BuildKind::kOptimized) {
    flags.push_back(
        Cat(option, "use=", component.copy_to.empty() ? component.profile : component.copy_to));
  }
  const bool is_for_bolt = kind == BuildKind::kOptimized && !context.recipe.bolt.empty();
  if (is_cargo) {
    ApplyCargo(context, std::move(flags), is_for_bolt, out, setup);
  } else {
    ApplyClang(context, flags, is_for_bolt, setup);
  }
}

}  // namespace perfkit::pgo
