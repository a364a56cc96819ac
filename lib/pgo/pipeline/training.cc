#include "pgo/pipeline/training.h"

#include <optional>
#include <set>

#include "absl/strings/str_replace.h"
#include "base/containers.h"
#include "base/io/files.h"
#include "base/status.h"
#include "pgo/merge/input_files.h"
#include "pgo/merge/live_fold.h"
#include "pgo/merge/merge_report.h"
#include "pgo/merge/training_run.h"
#include "pgo/merge/turn.h"
#include "pgo/pipeline/builds.h"

namespace perfkit::pgo {
namespace {

namespace fs = std::filesystem;

// The recipe may have named any folder, so nothing else in it is merged or removed.
absl::StatusOr<std::vector<std::string>> RawProfilesIn(const fs::path& folder) {
  ASSIGN_OR_RETURN(const InputFiles listed, ListInputFiles({.paths = {folder}}, {}));
  std::vector<std::string> files;
  for (const InputFile& file : listed.files) Append(files, file.Names());
  std::erase_if(files, [](const std::string& file) {
    const bool is_bolts = file.ends_with(".fdata") && ProcessIdInName(file);
    return !is_bolts && !file.ends_with(".profraw") && !IsFoldedFile(file);
  });
  return files;
}

// Removes what an earlier try at the same trial left, so that its runs do not count again.
absl::Status RemoveOldProfiles(const fs::path& folder, const fs::path& shard,
                               const Monitor& monitor) {
  RETURN_IF_ERROR(CreateFolders(shard.parent_path()));
  ASSIGN_OR_RETURN(Turn turn, Turn::Await(shard, monitor));
  RETURN_IF_ERROR(SettleClaims({.paths = {folder}}, &turn).status());
  turn.receipt().Remove();
  ASSIGN_OR_RETURN(const std::vector<std::string> files, RawProfilesIn(folder));
  ASSIGN_OR_RETURN(const fs::path top, AbsolutePath(folder));
  for (const std::string& file : files) {
    ASSIGN_OR_RETURN(const fs::path home, AbsolutePath(FolderOf(file)));
    if (!(home / "").native().starts_with((top / "").native())) {
      return InFile(file,
                    FailedPrecondition(
                        "this profile is older than the workload, but a link leads to it in ", home,
                        ", where the pipeline removes nothing; remove the file or the link"));
    }
  }
  for (const std::string& file : files) {
    RETURN_IF_ERROR(RemoveBatchHiddenBy(file));
    RETURN_IF_ERROR(RemoveAll(file));
    RemoveEmptyBatchOf(file);
    if (IsFoldedFile(file)) RETURN_IF_ERROR(RemoveAll(Receipt::PathFor(file)));
  }
  return absl::OkStatus();
}

class Trainer {
 public:
  Trainer(Context& context, const Training& training)
      : context_(&context),
        session_(&context.session),
        training_(&training),
        kind_(training.is_bolt ? &kBoltProfiles : &kLlvmProfiles),
        subject_(Cat(training.name, training.is_bolt ? " for BOLT" : "")) {}

  absl::Status Run() {
    ASSIGN_OR_RETURN(const std::vector<Trial> trials, ListTrials(*context_, *training_->workloads));
    for (const Trial& trial : trials) {
      const std::string title = Cat("train ", subject_, trials.size() > 1 ? ": " + trial.name : "");
      const auto step = [&] { return session_->Step(title, [&] { return RunTrial(trial); }); };
      RETURN_IF_ERROR(session_->Once(KeyOf(trial), training_->inputs, ShardOf(trial), step));
    }
    return session_->Step(Cat("merge ", subject_), [&] {
      return session_->Do(
          Cat("merge ", Counted(trials.size(), "shard"), " into ", training_->profile),
          [&] { return MergeShards(trials); });
    });
  }

 private:
  std::string KeyOf(const Trial& trial) const { return Cat(training_->key, "/", trial.name); }

  fs::path ShardOf(const Trial& trial) const {
    return context_->places.work / "shards" / training_->name /
           Cat(trial.name, training_->is_bolt ? ".fdata" : ".profdata");
  }

  absl::Status RunTrial(const Trial& trial) {
    const fs::path& raw = training_->raw;
    const CommandSetup setup = trial.In(training_->setup);
    RETURN_IF_ERROR(RunCommands(*context_, trial.workload->prepare, setup));
    RETURN_IF_ERROR(
        session_->Do(Cat("remove old profiles from ", raw), [&] { return Prepare(trial); }));

    LiveFold fold(*kind_, raw, training_->profile, MergeTraining().fold_above_bytes,
                  context_->options.read);
    ProcessOptions process;
    if (context_->recipe.native_merge) process.on_tick = [&] { return fold.Sweep(); };
    RETURN_IF_ERROR(RunCommands(*context_, trial.workload->run, setup, process));
    const std::string with = training_->merger.empty() ? "" : Cat(" with ", training_->merger);
    return session_->Do(
        Cat("merge ", raw, " into ", ShardOf(trial), with, ", and delete the inputs"),
        [&] { return MergeRaw(trial, fold); });
  }

  absl::Status Prepare(const Trial& trial) {
    RETURN_IF_ERROR(CreateFolders(training_->raw));
    // Two work folders can have one raw folder, and `prepare` may have made that anew.
    raw_lock_.reset();
    ASSIGN_OR_RETURN(raw_lock_, LockForTraining(training_->raw));
    return RemoveOldProfiles(training_->raw, ShardOf(trial), context_->options.read.monitor);
  }

  absl::StatusOr<MergeResult> Merge(const MergeInputs& inputs, const fs::path& output,
                                    bool is_raw) {
    const Recipe& recipe = context_->recipe;
    MergeOptions options{.skip_bad = is_raw && recipe.skip_bad_profiles,
                         .delete_inputs = is_raw,
                         .native = recipe.native_merge,
                         .tool = training_->merger,
                         .environment = context_->places.environment,
                         .read = context_->options.read};
    // A compiler that the recipe has yet to build cannot be asked.
    if (FindProgram(training_->compiler, options.environment).ok())
      options.compiler = training_->compiler;
    RETURN_IF_ERROR(CreateFolders(output.parent_path()));
    // Raw profiles are the pipeline's own, and the next workload would remove them anyway.
    ASSIGN_OR_RETURN(MergeResult result,
                     MergeToFile(*kind_, inputs, output, options, OnToolWarning::kDeleteInputs));
    for (Diagnostic& each : std::exchange(result.diagnostics, {})) {
      session_->Warn(std::move(each));
    }
    return result;
  }

  absl::Status MergeRaw(const Trial& trial, const LiveFold& fold) {
    ASSIGN_OR_RETURN(const std::vector<std::string> files, RawProfilesIn(training_->raw));
    if (files.empty()) {
      return FailedPrecondition("the workload added no profile to ", training_->raw,
                                ". It must run the instrumented program, which must end by "
                                "returning from main or calling exit");
    }
    absl::StatusOr<MergeResult> result =
        Merge({.paths = {files.begin(), files.end()}}, ShardOf(trial), true);
    if (!result.ok()) {
      return Reworded(result.status(),
                      Prose(result.status()).Replacing("skip_bad", "set skip_bad_profiles = true"));
    }
    fold.Amend(*result);
    Append(skipped_, result->skipped);
    session_->log().Say(MergeSentence(*result));
    for (const auto& [name, count] : kTallies) {
      RETURN_IF_ERROR(session_->journal().Set(Cat(KeyOf(trial), "/", name), Cat((*result).*count)));
    }
    return absl::OkStatus();
  }

  absl::Status MergeShards(const std::vector<Trial>& trials) {
    MergeInputs shards;
    for (const Trial& trial : trials) shards.paths.push_back(ShardOf(trial));
    ASSIGN_OR_RETURN(MergeResult total, Merge(shards, training_->profile, false));
    total.skipped = skipped_;
    for (const auto& [name, count] : kTallies) {
      total.*count = 0;
      for (const Trial& trial : trials) {
        const std::string noted = session_->journal().Get(Cat(KeyOf(trial), "/", name));
        total.*count += ParseNumber<uint64_t>(noted).value_or(0);
      }
    }
    session_->log().Say(MergeSentence(total));
    session_->result().profiles.push_back({.component = training_->name,
                                           .is_bolt = training_->is_bolt,
                                           .path = training_->profile,
                                           .merge = std::move(total)});
    return absl::OkStatus();
  }

  // Kept in the journal, so that a resumed run still reports on all of training.
  static constexpr std::pair<const char*, uint64_t MergeResult::*> kTallies[] = {
      {"files", &MergeResult::file_count},
      {"bytes", &MergeResult::raw_bytes},
      {"folded", &MergeResult::folded_count},
      {"deleted", &MergeResult::deleted_count}};

  Context* context_;
  Session* session_;
  const Training* training_;
  const ProfileKind* kind_;
  std::string subject_;
  std::vector<std::string> skipped_;
  std::optional<NameLock> raw_lock_;
};

// The compilers' default name lacks %p, and so loses the targets of indirect calls.
CommandSetup WithProfileFile(const Context& context, const Component& component,
                             CommandSetup setup) {
  setup.adjust = [&context, &component, inner = std::move(setup.adjust)](Invocation& invocation) {
    constexpr std::string_view kName = "LLVM_PROFILE_FILE";
    if (invocation.environment.Get(kName) == context.options.environment.Get(kName)) {
      invocation.environment.Set(kName, (component.raw / "%m_%p.profraw").native());
    }
    return inner ? inner(invocation) : absl::OkStatus();
  };
  return setup;
}

absl::Status TrainComponent(Context& context, const Component& component, const std::string& key) {
  ASSIGN_OR_RETURN(const PlannedBuild build,
                   PlannedBuild::Plan(context, BuildKind::kInstrumented, &component));
  ASSIGN_OR_RETURN(std::string inputs,
                   context.session.FingerprintOf([&] { return build.Ensure(); }));
  RETURN_IF_ERROR(build.Ensure());
  return Train(context, {.name = component.recipe->name,
                         .key = key,
                         .inputs = std::move(inputs),
                         .workloads = &component.recipe->train,
                         .setup = WithProfileFile(context, component, build.workloads()),
                         .raw = component.raw,
                         .profile = component.profile,
                         .merger = component.llvm_profdata,
                         .compiler = component.compiler});
}

}  // namespace

CommandSetup Trial::In(CommandSetup setup) const {
  if (!target.empty()) setup.scope.Set("target", target);
  return setup;
}

absl::StatusOr<std::vector<Trial>> ListTrials(const Context& context,
                                              const std::vector<RecipeWorkload>& workloads) {
  const Recipe& recipe = context.recipe;
  std::vector<Trial> trials;
  std::set<std::string> names;
  for (const RecipeWorkload& workload : workloads) {
    if (workload.run.empty()) return RecipeError(recipe, "", "a workload has no command");
    const std::string& key = workload.run.front().key;
    ASSIGN_OR_RETURN(std::string name, context.scope.Text(workload.name, key));
    if (name.empty()) {
      name = workloads.size() == 1 ? recipe.name
                                   : Cat(recipe.name, "-", &workload - workloads.data() + 1);
    }
    ASSIGN_OR_RETURN(std::vector<std::string> targets, context.scope.Words(workload.targets, key));
    if (workload.targets.empty()) targets.emplace_back();
    if (targets.empty()) return RecipeError(recipe, key, "the workload's list of targets is empty");
    for (std::string& target : targets) {
      // The name becomes a file's, and a key in a store.
      const std::string whole =
          absl::StrReplaceAll(Cat(name, target.empty() ? "" : "-", target), {{"/", "_"}});
      if (!CheckKey(whole).ok() || !names.insert(whole).second) {
        return RecipeError(recipe, key, "the workload needs a name of its own, not '", whole, "'");
      }
      trials.push_back({.name = whole, .workload = &workload, .target = std::move(target)});
    }
  }
  return trials;
}

absl::Status Train(Context& context, const Training& training) {
  return Trainer(context, training).Run();
}

absl::Status TrainComponents(Context& context) {
  for (const Component& component : context.places.components) {
    const std::string key = Cat("train/", component.recipe->name);
    RETURN_IF_ERROR(context.session.Once(key, "", component.profile,
                                         [&] { return TrainComponent(context, component, key); }));
  }
  return absl::OkStatus();
}

}  // namespace perfkit::pgo
