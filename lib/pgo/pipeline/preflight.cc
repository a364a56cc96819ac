#include "pgo/pipeline/preflight.h"

#include "base/io/files.h"
#include "base/status.h"
#include "parsers/profraw/profile_header.h"
#include "perfkit/valgrind/command.h"
#include "pgo/merge/gcc_profiles.h"
#include "pgo/pipeline/bolt.h"
#include "pgo/pipeline/collector.h"
#include "pgo/pipeline/transfers.h"

namespace perfkit::pgo {
namespace {

// A recipe for a toolchain may build the very tools that it names.
bool IsStillToBeBuilt(Context& context, const std::string& program) {
  if (program.empty() || context.recipe.preset != RecipePreset::kCustom ||
      FindProgram(program, context.places.environment).ok()) {
    return false;
  }
  context.session.log().Say(Cat(program, " is not there yet, so a build must make it"));
  return true;
}

void Report(Context& context, const InstalledTool& tool) {
  context.session.log().Say(
      Cat("using ", tool.path, " (LLVM ", tool.llvm == 0 ? "unknown" : Cat(tool.llvm), ")"));
}

absl::Status CheckGcc(Context& context, const Component& component) {
  const ToolFinder finder = context.compiler.Finder();
  ASSIGN_OR_RETURN(const InstalledTool gcc, finder.Probe(kGcc, component.compiler));
  context.session.log().Say(Cat("using ", gcc.path, " (GCC ", gcc.version, ")"));
  const bool is_given = !context.recipe.use_profile.empty();
  if (!context.options.stages.train && !is_given) return CheckProfile(context, component);
  return finder.ChooseGccs(is_given ? kGcovDump : kGcovTool, MajorVersionOf(gcc)).status();
}

absl::Status CheckComponent(Context& context, const Component& component) {
  if (context.recipe.preset == RecipePreset::kGcc) return CheckGcc(context, component);
  const PipelineStages& stages = context.options.stages;
  const ToolFinder finder = context.compiler.Finder();
  MergerNeeds needs;
  if (!component.compiler.empty() && !IsStillToBeBuilt(context, component.compiler)) {
    absl::StatusOr<InstalledTool> compiler = finder.ProbeCompiler(component.compiler);
    if (absl::IsNotFound(compiler.status())) {
      return NotFound(compiler.status(), ". `perfkit doctor` lists the compilers, and ",
                      remedy::With("variables", "compiler=NAME"), " picks one");
    }
    ASSIGN_OR_RETURN(needs.compiler, std::move(compiler));
    needs.raw_version = needs.compiler->raw_version;
    Report(context, *needs.compiler);
  }
  if (!stages.train && context.recipe.use_profile.empty()) return CheckProfile(context, component);

  if (context.recipe.preset != RecipePreset::kCustom)
    RETURN_IF_ERROR(finder.CheckRuntime(*needs.compiler));
  if (IsStillToBeBuilt(context, component.llvm_profdata)) return absl::OkStatus();
  ASSIGN_OR_RETURN(const InstalledTool merger, finder.ChooseMerger(component.llvm_profdata, needs));
  // With no compiler named, the merger is chosen later, by the version of the raw profiles.
  if (needs.compiler || !component.llvm_profdata.empty()) Report(context, merger);
  return absl::OkStatus();
}

absl::Status CheckBolt(Context& context, size_t index) {
  ASSIGN_OR_RETURN(const std::string given, GivenBolt(context, index));
  if (IsStillToBeBuilt(context, given)) return absl::OkStatus();
  const ToolFinder finder = context.compiler.Finder();
  ASSIGN_OR_RETURN(const InstalledTool bolt, finder.ChooseNewest(kBolt, given));
  Report(context, bolt);
  if (!context.recipe.native_merge) RETURN_IF_ERROR(finder.ChooseNewest(kMergeFdata, "").status());
  if (context.recipe.preset == RecipePreset::kCargo)
    RETURN_IF_ERROR(StripperFor(context, bolt.path).status());
  return context.recipe.bolt[index].method == BoltMethod::kSample ? CheckSampling(context)
                                                                  : finder.CheckRuntime(bolt);
}

absl::Status CheckStores(const Context& context) {
  const RecipePublishing& publish = *context.recipe.publish;
  for (const auto& [pattern, key] : {std::pair{publish.store, "publish.store"},
                                     {publish.benchmark_store, "publish.benchmark_store"}}) {
    if (pattern.empty()) continue;
    ASSIGN_OR_RETURN(const std::string location, context.places.Location(pattern, key));
    if (const absl::Status opened = OpenStore(context, location).status(); !opened.ok()) {
      return RecipeError(context.recipe, key, opened);
    }
  }
  return absl::OkStatus();
}

}  // namespace

absl::Status CheckProfile(const Context& context, const Component& component) {
  if (!Exists(component.profile)) {
    return InFile(component.profile.native(),
                  FailedPrecondition("there is no profile yet; run the generate stage first"));
  }
  if (context.recipe.preset == RecipePreset::kGcc)
    return ReadGcdaFiles(component.profile, context.options.read).status();
  ASSIGN_OR_RETURN(const SharedSource file, OpenFile(component.profile));
  ASSIGN_OR_RETURN(const profraw::ProfileHeader header, profraw::ReadProfileHeader(*file));
  const std::optional<uint32_t> newest = context.compiler.Finder()
                                             .ProbeCompiler(component.compiler)
                                             .value_or(InstalledTool())
                                             .indexed_version;
  if (header.form != profraw::Form::kIndexed || (newest && header.version > newest)) {
    return InFile(file->name(),
                  FailedPrecondition("the compiler cannot read this profile, which is raw "
                                     "or too new for it; generate again"));
  }
  return absl::OkStatus();
}

bool NeedsOptimized(const PipelineStages& stages) {
  return stages.optimize || stages.benchmark_optimized || stages.publish_profiles;
}

absl::Status CheckMachine(Context& context) {
  const PipelineStages& stages = context.options.stages;
  if (stages.train || NeedsOptimized(stages)) {
    for (const Component& component : context.places.components) {
      RETURN_IF_ERROR(CheckComponent(context, component));
    }
  }
  for (size_t index = 0; NeedsOptimized(stages) && index < context.recipe.bolt.size(); ++index) {
    RETURN_IF_ERROR(CheckBolt(context, index));
  }
  if (context.recipe.measure == BenchmarkMeasure::kInstructions &&
      (stages.benchmark_baseline || stages.benchmark_optimized)) {
    RETURN_IF_ERROR(
        InspectValgrindHost({.arguments = {"true"}, .environment = context.places.environment},
                            context.options.read.monitor.Silent())
            .status());
  }
  return stages.publish_profiles || stages.publish_benchmarks ? CheckStores(context)
                                                              : absl::OkStatus();
}

}  // namespace perfkit::pgo
