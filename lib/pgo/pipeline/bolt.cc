#include "pgo/pipeline/bolt.h"

#include <fnmatch.h>

#include "base/containers.h"
#include "base/io/driver_files.h"
#include "base/io/files.h"
#include "base/status.h"
#include "pgo/pipeline/training.h"
#include "pgo/pipeline/transfers.h"

namespace perfkit::pgo {
namespace {

namespace fs = std::filesystem;
using Words = std::vector<std::string>;

std::string KeyIn(size_t index, std::string_view name) { return Cat("bolt[", index, "].", name); }

// From "BOLT-INFO: 12 out of 80 functions in the binary (15.0%) have non-empty execution profile".
uint64_t ProfiledFunctions(std::string_view output) {
  const size_t end = output.find("have non-empty execution profile");
  const size_t number_end = output.rfind(" out of ", end);
  if (end == std::string_view::npos || number_end == std::string_view::npos) return 0;
  output = output.substr(0, number_end);
  return ParseNumber<uint64_t>(output.substr(output.rfind(' ') + 1)).value_or(0);
}

// The one file that a name with * or ? stands for. Links to it do not count again.
absl::StatusOr<fs::path> OnlyMatchOf(const fs::path& pattern) {
  if (Exists(pattern) || pattern.filename().native().find_first_of("*?") == std::string::npos)
    return pattern;
  std::vector<std::string> names = NamesIn(pattern.parent_path()).value_or(Words());
  std::erase_if(names, [&](const std::string& name) {
    const fs::path file = pattern.parent_path() / name;
    return fnmatch(pattern.filename().c_str(), name.c_str(), 0) != 0 || IsLink(file) ||
           !OpenLinked(file);
  });
  if (names.size() == 1) return pattern.parent_path() / names.front();
  return FailedPrecondition(pattern, " must match one program or library, and matches ",
                            names.empty() ? "none" : SomeOf(names));
}

// The file is swapped in place, since a library or a toolchain's program works only where it is.
// Its original stays in the work folder, and every rewrite starts from that.
class Rewrite {
 public:
  Rewrite(Context& context, const PlannedBuild& build, size_t index)
      : context_(&context),
        session_(&context.session),
        build_(&build),
        bolt_(&context.recipe.bolt[index]),
        index_(index),
        key_(Cat(build.key(), "/bolt/", bolt_->name)),
        target_{.recipe = bolt_,
                .key = Cat("bolt[", index, "]"),
                .scope = &build.workloads().scope,
                .folder = context.places.work / "bolt" / bolt_->name} {}

  absl::Status Ensure() {
    RETURN_IF_ERROR(Settle());
    const auto keep = [&] {
      return session_->Step(Cat("keep ", bolt_->name, " as it was before BOLT"),
                            [&] { return CopyFile(*context_, target_.file, target_.original()); });
    };
    RETURN_IF_ERROR(session_->Once(key_ + "/original", "", target_.original(), keep));
    return session_->Once(key_, "", profile_, [&] {
      RETURN_IF_ERROR(Profile());
      if (model_) RETURN_IF_ERROR(model_->Ensure());
      return session_->Step(Cat("optimize ", bolt_->name, " with BOLT"),
                            [&] { return Optimize(); });
    });
  }

 private:
  absl::Status Settle() {
    const Recipe& recipe = context_->recipe;
    ASSIGN_OR_RETURN(const std::string file,
                     target_.scope->Text(bolt_->file, KeyIn(index_, "file")));
    target_.file = (context_->places.directory / file).lexically_normal();
    const absl::StatusOr<fs::path> match = OnlyMatchOf(target_.file);
    if (!match.ok() && !session_->is_dry())
      return RecipeError(recipe, KeyIn(index_, "file"), match.status());
    target_.file = build_->products().KeptFor(match.value_or(target_.file));
    ASSIGN_OR_RETURN(profile_, BoltProfilePath(*context_, index_));
    ASSIGN_OR_RETURN(const std::string given, GivenBolt(*context_, index_));
    const absl::StatusOr<InstalledTool> tool =
        context_->compiler.Finder().ChooseNewest(kBolt, given);
    if (!session_->is_dry()) RETURN_IF_ERROR(tool.status());
    target_.tool = tool.ok() ? tool->path.native() : Cat(given, given.empty() ? kBolt : "");
    if (recipe.preset != RecipePreset::kCargo || target_.file != build_->program())
      return absl::OkStatus();
    const bool was_trained = recipe.pgo && recipe.use_profile.empty();
    ASSIGN_OR_RETURN(
        model_,
        PlannedBuild::Plan(*context_, was_trained ? BuildKind::kInstrumented : BuildKind::kBaseline,
                           was_trained ? context_->places.components.data() : nullptr));
    return absl::OkStatus();
  }

  absl::Status Profile() {
    const absl::StatusOr<MergeResult> merge = Train(*context_, *BoltCollector(*context_, target_),
                                                    {.name = bolt_->name,
                                                     .key = key_ + "/train",
                                                     .workloads = &bolt_->train,
                                                     .setup = build_->workloads(),
                                                     .raw = target_.raw(),
                                                     .profile = profile_});
    if (session_->is_dry()) return merge.status();
    // Restore the original even after a failure, so that an instrumented file does not stay.
    const absl::Status restored = ReplaceFile(target_.original(), target_.file, Monitor());
    RETURN_IF_ERROR(merge.status());
    session_->result().profiles.push_back({bolt_->name, true, profile_, *merge});
    return restored;
  }

  absl::Status Optimize() {
    Words flags = {Cat("-data=", profile_)};
    ASSIGN_OR_RETURN(Words more,
                     target_.scope->Words(bolt_->optimize_flags, KeyIn(index_, "optimize_flags")));
    if (bolt_->optimize_flags.empty()) {
      more = {"-reorder-blocks=ext-tsp",
              "-reorder-functions=cdsort",
              "-split-functions",
              "-split-all-cold",
              "-split-eh",
              "-update-debug-sections",
              "-dyno-stats"};
      if (model_) more.emplace_back("-no-huge-pages");  // Their padding is 6 MB.
    }
    Append(flags, more);
    // BOLT would otherwise accept a profile of another build, however little of it fits.
    if (ShellForm(more).find("stale-threshold") == std::string::npos)
      flags.emplace_back("--stale-threshold=5");
    const fs::path optimized = target_.folder / "optimized";
    ASSIGN_OR_RETURN(const std::string printed, RunBolt(*context_, target_, flags, optimized));
    if (!session_->is_dry() && ProfiledFunctions(printed) == 0) {
      return FailedPrecondition("BOLT ignored the profile: it reports no function with one");
    }
    if (model_)
      RETURN_IF_ERROR(
          session_->Do("strip it as far as cargo would have", [&] { return Strip(optimized); }));
    return CopyFile(*context_, optimized, target_.file);
  }

  absl::Status Strip(const fs::path& file) {
    const std::optional<elf::File> model = OpenLinked(model_->program());
    if (!model || model->Has(".debug_info")) return absl::OkStatus();
    ASSIGN_OR_RETURN(const fs::path stripper, StripperFor(*context_, target_.tool));
    return context_->compiler.Finder()
        .Ask({stripper, model->Has(".symtab") ? "--strip-debug" : "--strip-all", file})
        .status();
  }

  Context* context_;
  Session* session_;
  const PlannedBuild* build_;
  const RecipeBolt* bolt_;
  size_t index_;
  std::string key_;
  BoltTarget target_;
  fs::path profile_;
  // BOLT needs what cargo would strip. This build was left to cargo, and so shows what that is.
  std::optional<PlannedBuild> model_;
};

}  // namespace

absl::StatusOr<fs::path> BoltProfilePath(const Context& context, size_t index) {
  const RecipeBolt& bolt = context.recipe.bolt[index];
  if (bolt.profile.empty()) return context.places.work / Cat(bolt.name, ".fdata");
  return context.places.Path(context.scope.With("component", bolt.name), bolt.profile,
                             KeyIn(index, "profile"));
}

absl::StatusOr<std::string> GivenBolt(const Context& context, size_t index) {
  return context.places.Program(context.recipe.bolt[index].llvm_bolt, KeyIn(index, "llvm_bolt"));
}

absl::StatusOr<fs::path> StripperFor(const Context& context, const fs::path& bolt) {
  const std::vector<fs::path> found =
      context.compiler.Finder().Search("llvm-strip", {bolt.parent_path()});
  if (found.empty())
    return NotFound("found no llvm-strip, which strips cargo's program after BOLT; to get it: ",
                    HowToGet(kProfdata));
  return found.front();
}

absl::Status EnsureFinished(Context& context, const PlannedBuild& build) {
  RETURN_IF_ERROR(build.Ensure());
  if (build.kind() != BuildKind::kOptimized) return absl::OkStatus();
  for (size_t index = 0; index < context.recipe.bolt.size(); ++index) {
    RETURN_IF_ERROR(Rewrite(context, build, index).Ensure());
  }
  return absl::OkStatus();
}

}  // namespace perfkit::pgo
