// Profiles from the counters of LLVM and of GCC.

#include "base/io/files.h"
#include "base/status.h"
#include "model/diagnostic_codes.h"
#include "perfkit/base/atomic_file.h"
#include "pgo/archive/tar_entries.h"
#include "pgo/merge/input_files.h"
#include "pgo/pipeline/collector.h"
#include "pgo/pipeline/gcc_names.h"

namespace perfkit::pgo {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kMustEnd =
    "It must run the instrumented program, which must end by returning from main or calling exit";

class LlvmCounters final : public Collector {
 public:
  LlvmCounters(const Context& context, const Component& component)
      : Collector({"", ".profdata", &kLlvmProfiles, kMustEnd}),
        context_(&context),
        component_(&component) {}

  // The compilers' default name lacks %p, and so loses the targets of indirect calls.
  absl::Status Run(Session& session, Invocation command, ProcessOptions process) override {
    constexpr std::string_view kName = "LLVM_PROFILE_FILE";
    if (command.environment.Get(kName) == context_->options.environment.Get(kName))
      command.environment.Set(kName, (component_->raw / "%m_%p.profraw").native());
    may_share_files_ |=
        command.environment.Get(kName).value_or("").find("%p") == std::string_view::npos;
    return session.Run(command, std::move(process));
  }

  bool IsRaw(const std::string& file) const override {
    return file.ends_with(".profraw") || IsFoldedFile(file);
  }

  // Raw profiles are the pipeline's own, and the next workload would remove them anyway.
  absl::StatusOr<MergeResult> Convert(const MergeInputs& raw, const fs::path& shard) override {
    ASSIGN_OR_RETURN(MergeResult result,
                     MergeToFile(kLlvmProfiles, raw, shard,
                                 ForRawFiles(*context_, MergeOptionsFor(*context_, *component_)),
                                 OnToolWarning::kDeleteInputs));
    if (!may_share_files_) EraseDiagnostics(result.diagnostics, "unknown_targets");
    return result;
  }

  absl::StatusOr<MergeResult> Merge(const MergeInputs& shards, const fs::path& profile) override {
    return MergeToFile(kLlvmProfiles, shards, profile, MergeOptionsFor(*context_, *component_));
  }

 private:
  const Context* context_;
  const Component* component_;
  bool may_share_files_ = false;
};

// Its programs add to the files of the runs before them, so nothing needs folding.
class GccCounters final : public Collector {
 public:
  GccCounters(const Context& context, const Component& component, const PlannedBuild& build)
      : Collector({"", kGccArchiveSuffix, nullptr, kMustEnd}),
        context_(&context),
        component_(&component),
        folders_{build.out(), context.places.directory} {}

  absl::Status Run(Session& session, Invocation command, ProcessOptions process) override {
    command.environment.Remove("GCOV_PREFIX");
    command.environment.Remove("GCOV_PREFIX_STRIP");
    return session.Run(command, std::move(process));
  }

  bool IsRaw(const std::string& file) const override { return file.ends_with(".gcda"); }

  absl::StatusOr<MergeResult> Convert(const MergeInputs& raw, const fs::path& shard) override {
    ASSIGN_OR_RETURN(GcdaFiles files, ReadGcdaFiles(component_->raw, context_->options.read));
    StringSink archive;
    RETURN_IF_ERROR(WriteTar(WithMarks(std::move(files), folders_), archive));
    MergeOptions options = MergeOptionsFor(*context_);
    options.skip_bad = context_->recipe.skip_bad_profiles;
    ASSIGN_OR_RETURN(
        MergeResult result,
        MergeGccProfiles({.sources = {OwnBytes(archive.Take(), component_->raw)}}, shard, options));
    for (const fs::path& file : raw.paths) RETURN_IF_ERROR(RemoveAll(file));
    result.deleted_count = raw.paths.size();
    return result;
  }

  // The recipe may give the profile any name, and it is an archive all the same.
  absl::StatusOr<MergeResult> Merge(const MergeInputs& shards, const fs::path& profile) override {
    ASSIGN_OR_RETURN(const auto file, AtomicFile::Create(profile));
    ASSIGN_OR_RETURN(MergeResult result,
                     MergeGccProfiles(shards, *file, MergeOptionsFor(*context_)));
    RETURN_IF_ERROR(file->Commit());
    return result;
  }

 private:
  const Context* context_;
  const Component* component_;
  BuildFolders folders_;
};

}  // namespace

MergeOptions MergeOptionsFor(const Context& context) {
  const Places& places = context.places;
  return {.native = context.recipe.native_merge,
          .environment = places.environment,
          .read = context.options.read,
          .directory = IsFolder(places.directory) ? places.directory : places.base};
}

MergeOptions MergeOptionsFor(const Context& context, const Component& component) {
  MergeOptions options = MergeOptionsFor(context);
  options.tool = component.llvm_profdata;
  // A compiler that the recipe has yet to build cannot be asked.
  if (FindProgram(component.compiler, options.environment).ok())
    options.compiler = component.compiler;
  return options;
}

MergeOptions ForRawFiles(const Context& context, MergeOptions options) {
  options.skip_bad = context.recipe.skip_bad_profiles;
  options.delete_inputs = true;
  return options;
}

std::unique_ptr<Collector> CompilerCollector(Context& context, const Component& component,
                                             const PlannedBuild& build) {
  if (context.recipe.preset == RecipePreset::kGcc)
    return std::make_unique<GccCounters>(context, component, build);
  return std::make_unique<LlvmCounters>(context, component);
}

}  // namespace perfkit::pgo
