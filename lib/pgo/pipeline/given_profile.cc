// A compiler's warnings cannot tell how stale a profile is: builds silence them, and a function
// that was renamed draws none. So the code is built once with instrumentation, which lists its
// functions.

#include "pgo/pipeline/given_profile.h"

#include "base/containers.h"
#include "base/io/files.h"
#include "base/io/little_endian.h"
#include "base/status.h"
#include "model/diagnostic_codes.h"
#include "parsers/gcov/dump.h"
#include "parsers/profraw/profile_header.h"
#include "perfkit/base/atomic_file.h"
#include "perfkit/storage/open_store.h"
#include "pgo/inspect/counts.h"
#include "pgo/inspect/fit.h"
#include "pgo/merge/gcc_profiles.h"
#include "pgo/pipeline/collector.h"
#include "pgo/pipeline/preflight.h"
#include "pgo/pipeline/transfers.h"

namespace perfkit::pgo {
namespace {

namespace fs = std::filesystem;

bool IsGccs(const Context& context) { return context.recipe.preset == RecipePreset::kGcc; }

absl::Status Fetch(Context& context, const Component& component) {
  const std::string& name = component.recipe->name;
  ASSIGN_OR_RETURN(
      const std::string given,
      context.scope.With("component", name).Text(context.recipe.use_profile, "use_profile"));
  ASSIGN_OR_RETURN(const std::string location,
                   context.places.Location(Literal(given), "use_profile"));
  const auto download = [&] {
    RETURN_IF_ERROR(SaveUnpacked(context, location, component.profile));
    const absl::Status usable = CheckProfile(context, component);
    if (usable.ok() || !IsFaultOfInput(usable)) return usable;
    const std::string_view wanted = IsGccs(context)
                                        ? "the .gcda.tar of a recipe for GCC"
                                        : "an indexed profile that this compiler's LLVM can read";
    return Reworded(usable, Prose("use_profile needs ", wanted, ", and ", WithoutSecrets(location),
                                  " is none: ", usable));
  };
  return context.session.Once(Cat("train/", name), "", component.profile, [&] {
    return context.session.Step(Cat("fetch the profile of ", name), [&] {
      return context.session.Do(
          Cat("download ", WithoutSecrets(location), " to ", component.profile), download);
    });
  });
}

// GCC's notes as gcov-dump prints them, or the records that LLVM puts in a program. Empty if the
// build made neither where the pipeline looks.
absl::StatusOr<std::string> FunctionsIn(const Context& context, const PlannedBuild& build) {
  ASSIGN_OR_RETURN(std::vector<fs::path> made, build.products().List());
  if (IsGccs(context)) {
    std::erase_if(made, [](const fs::path& file) { return file.extension() != ".gcno"; });
    return DumpGccFiles(made, context.compiler.Finder());
  }
  std::string records;
  for (const fs::path& file : made) {
    const std::optional<elf::File> linked = OpenLinked(file);
    ASSIGN_OR_RETURN(const std::string more, linked ? linked->Read("__llvm_prf_data") : "");
    records += more;
  }
  return records;
}

absl::StatusOr<Staleness> StalenessForLlvm(const Context& context, const Component& component,
                                           std::string_view records) {
  ASSIGN_OR_RETURN(const SharedSource file, OpenFile(component.profile));
  ASSIGN_OR_RETURN(const profraw::NamesByHash names, profraw::ReadNames(*file));
  // In every version, a record starts with the hash of its function's name and then its shape.
  Shapes code;
  for (size_t at = 0; at + 16 <= records.size(); at += 8) {
    const auto named = names.find(LoadLittleEndian<uint64_t>(records.data() + at));
    if (named != names.end())
      code[named->second].insert(LoadLittleEndian<uint64_t>(records.data() + at + 8));
  }
  Diagnostics unheard;
  ASSIGN_OR_RETURN(
      const ProfileCounts counts,
      ReadProfileCounts(component.profile, MergeOptionsFor(context, component), unheard));
  return StalenessOf(counts, code);
}

absl::StatusOr<Staleness> StalenessForGcc(const Context& context, const Component& component,
                                          std::string_view notes) {
  ASSIGN_OR_RETURN(const GcdaFiles files, ReadGcdaFiles(component.profile, context.options.read));
  ASSIGN_OR_RETURN(const TemporaryFolder scratch, TemporaryFolder::CreateIn(context.places.work));
  RETURN_IF_ERROR(WriteGcdaFolder(files, scratch.path() / "gcda"));
  ASSIGN_OR_RETURN(const std::vector<fs::path> paths, ListFiles(scratch.path(), Depth::kRecursive));
  ASSIGN_OR_RETURN(const std::string printed, DumpGccFiles(paths, context.compiler.Finder()));
  gcov::Dump profile = gcov::ReadDump(printed);
  gcov::Dump code = gcov::ReadDump(notes);
  Staleness stale = StalenessOf(profile.counts, ShapesIn(code.counts));
  for (Staleness::Function& function : stale.functions)
    function.symbol = (function.is_gone ? profile : code).names[function.symbol];
  return stale;
}

absl::Status Judge(Context& context, const Component& component, const fs::path& listing) {
  const std::optional<double>& limit = context.recipe.max_stale;
  const std::string& name = component.recipe->name;
  ASSIGN_OR_RETURN(const std::string functions, ReadFile(listing));
  if (functions.empty()) {
    const Diagnostic unknown =
        Diagnose("fit_unknown", "nothing tells how well the profile of ", name,
                 " fits, since the instrumented "
                 "build left no program in ",
                 context.places.directory, " or in {out}");
    if (limit) return RecipeError(context.recipe, "max_stale", unknown.message);
    context.session.Warn(unknown);
    return absl::OkStatus();
  }
  ASSIGN_OR_RETURN(Staleness stale, (IsGccs(context) ? StalenessForGcc : StalenessForLlvm)(
                                        context, component, functions));
  RETURN_IF_ERROR(NameFunctions(stale, context.places.environment, context.options.read));
  if (stale.percent >= kNotableStaleness) {
    const bool may_have_moved = IsGccs(context) && stale.functions.front().is_gone;
    context.session.Warn(Diagnose("stale_profile", name, ": ", InWords(stale),
                                  may_have_moved
                                      ? ". GCC knows a static function by the paths on its command "
                                        "line, so these must be as in training"
                                      : ""));
  }
  PipelineResult& result = context.session.result();
  if (limit) {
    ASSIGN_OR_RETURN(std::vector<GateResult> gates, JudgeStaleness(stale, *limit, {}));
    gates.front().region = name;
    Append(result.gates, gates);
  }
  result.fits.push_back({name, std::move(stale)});
  return absl::OkStatus();
}

absl::Status Measure(Context& context, const Component& component) {
  Session& session = context.session;
  const std::string& name = component.recipe->name;
  const fs::path listing = context.places.work / Cat(name, ".functions");
  ASSIGN_OR_RETURN(const PlannedBuild build,
                   PlannedBuild::Plan(context, BuildKind::kInstrumented, &component));
  // The optimized build will be of today's sources, which an earlier call's list may not be.
  if (!session.HasFinished("build/optimized")) {
    RETURN_IF_ERROR(session.Forget(Cat("functions/", name)));
    RETURN_IF_ERROR(session.Forget(build.key()));
  }
  const auto list = [&] {
    ASSIGN_OR_RETURN(const std::string functions, FunctionsIn(context, build));
    return WriteFile(listing, functions);
  };
  const auto build_and_list = [&] {
    RETURN_IF_ERROR(build.Ensure());
    return session.Step(Cat("list the functions of ", name),
                        [&] { return session.Do(Cat("list them in ", listing), list); });
  };
  RETURN_IF_ERROR(session.Once(Cat("functions/", name), "", listing, build_and_list));
  return session.is_dry() ? absl::OkStatus() : Judge(context, component, listing);
}

}  // namespace

absl::Status TakeGivenProfiles(Context& context) {
  for (const Component& component : context.places.components)
    RETURN_IF_ERROR(Fetch(context, component));
  if (!context.recipe.verify_use && !context.recipe.max_stale) return absl::OkStatus();
  for (const Component& component : context.places.components)
    RETURN_IF_ERROR(Measure(context, component));
  return absl::OkStatus();
}

}  // namespace perfkit::pgo
