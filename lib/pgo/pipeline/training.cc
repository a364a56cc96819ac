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
#include "pgo/pipeline/presets.h"

namespace perfkit::pgo {
namespace {

namespace fs = std::filesystem;

absl::StatusOr<std::vector<std::string>> RawProfilesIn(const fs::path& folder,
                                                       const Collector& collector) {
  ASSIGN_OR_RETURN(const InputFiles listed, ListInputFiles({.paths = {folder}}, {}));
  std::vector<std::string> files;
  for (const InputFile& file : listed.files) Append(files, file.Names());
  std::erase_if(files, [&](const std::string& file) { return !collector.IsRaw(file); });
  return files;
}

// Removes what an earlier try at the same trial left, so that its runs do not count again.
absl::Status RemoveOldProfiles(const fs::path& folder, const Collector& collector,
                               const fs::path& shard, const Monitor& monitor) {
  RETURN_IF_ERROR(CreateFolders(shard.parent_path()));
  ASSIGN_OR_RETURN(Turn turn, Turn::Await(shard, monitor));
  RETURN_IF_ERROR(SettleClaims({.paths = {folder}}, &turn).status());
  turn.receipt().Remove();
  ASSIGN_OR_RETURN(const std::vector<std::string> files, RawProfilesIn(folder, collector));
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
  Trainer(Context& context, Collector& collector, const Training& training)
      : context_(&context),
        session_(&context.session),
        collector_(&collector),
        training_(&training),
        subject_(Cat(training.name, collector.traits().purpose,
                     training.earlier_round.empty() ? "" : " in context")) {}

  absl::StatusOr<MergeResult> Run() {
    ASSIGN_OR_RETURN(const std::vector<Trial> trials, ListTrials(*context_, *training_->workloads));
    for (const Trial& trial : trials) {
      const std::string title = Cat("train ", subject_, trials.size() > 1 ? ": " + trial.name : "");
      const auto step = [&] { return session_->Step(title, [&] { return RunTrial(trial); }); };
      RETURN_IF_ERROR(session_->Once(KeyOf(trial), training_->inputs, ShardOf(trial), step));
    }
    MergeResult total;
    const auto merge = [&]() -> absl::Status {
      ASSIGN_OR_RETURN(total, MergeShards(trials));
      return absl::OkStatus();
    };
    RETURN_IF_ERROR(session_->Step(Cat("merge ", subject_), [&] {
      return session_->Do(
          Cat("merge ", Counted(trials.size(), "shard"), " into ", training_->profile), merge);
    }));
    return total;
  }

 private:
  std::string KeyOf(const Trial& trial) const { return Cat(training_->key, "/", trial.name); }

  fs::path ShardOf(const Trial& trial) const {
    return context_->places.work / "shards" / training_->name /
           Cat(trial.name, training_->earlier_round.empty() ? "" : ".context",
               collector_->traits().extension);
  }

  absl::Status RunTrial(const Trial& trial) {
    const fs::path& raw = training_->raw;
    const CommandSetup setup = trial.In(training_->setup);
    RETURN_IF_ERROR(RunCommands(*context_, trial.workload->prepare, setup));
    RETURN_IF_ERROR(
        session_->Do(Cat("remove old profiles from ", raw), [&] { return Prepare(trial); }));

    std::optional<LiveFold> fold;
    ProcessOptions process;
    if (const ProfileKind* kind = collector_->traits().folding;
        kind != nullptr && context_->recipe.native_merge) {
      fold.emplace(*kind, raw, training_->profile, MergeTraining().fold_above_bytes,
                   context_->options.read);
      process.on_tick = [&] { return fold->Sweep(); };
    }
    for (const RecipeCommand& command : trial.workload->run) {
      ASSIGN_OR_RETURN(std::vector<Invocation> prepared,
                       PrepareCommands(*context_, {command}, setup));
      RETURN_IF_ERROR(collector_->Run(*session_, std::move(prepared.front()), process));
    }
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
    return RemoveOldProfiles(training_->raw, *collector_, ShardOf(trial),
                             context_->options.read.monitor);
  }

  void TakeWarnings(MergeResult& result) {
    for (Diagnostic& each : std::exchange(result.diagnostics, {})) session_->Warn(std::move(each));
  }

  absl::Status MergeRaw(const Trial& trial, const std::optional<LiveFold>& fold) {
    ASSIGN_OR_RETURN(const std::vector<std::string> files,
                     RawProfilesIn(training_->raw, *collector_));
    if (files.empty())
      return FailedPrecondition("the workload added no profile to ", training_->raw, ". ",
                                collector_->traits().needs);
    absl::StatusOr<MergeResult> result =
        collector_->Convert({.paths = {files.begin(), files.end()}}, ShardOf(trial));
    if (!result.ok()) {
      return Reworded(result.status(),
                      Prose(result.status()).Replacing("skip_bad", "set skip_bad_profiles = true"));
    }
    TakeWarnings(*result);
    if (fold) fold->Amend(*result);
    Append(skipped_, result->skipped);
    session_->log().Say(MergeSentence(*result));
    for (const auto& [name, count] : kTallies) {
      RETURN_IF_ERROR(session_->journal().Set(Cat(KeyOf(trial), "/", name), Cat((*result).*count)));
    }
    return absl::OkStatus();
  }

  absl::StatusOr<MergeResult> MergeShards(const std::vector<Trial>& trials) {
    MergeInputs shards;
    for (const Trial& trial : trials) shards.paths.push_back(ShardOf(trial));
    if (!training_->earlier_round.empty()) shards.paths.push_back(training_->earlier_round);
    RETURN_IF_ERROR(CreateFolders(training_->profile.parent_path()));
    ASSIGN_OR_RETURN(MergeResult total, collector_->Merge(shards, training_->profile));
    TakeWarnings(total);
    total.skipped = skipped_;
    for (const auto& [name, count] : kTallies) {
      total.*count = 0;
      for (const Trial& trial : trials) {
        const std::string noted = session_->journal().Get(Cat(KeyOf(trial), "/", name));
        total.*count += ParseNumber<uint64_t>(noted).value_or(0);
      }
    }
    session_->log().Say(MergeSentence(total));
    return total;
  }

  // Kept in the journal, so that a resumed run still reports on all of training.
  static constexpr std::pair<const char*, uint64_t MergeResult::*> kTallies[] = {
      {"files", &MergeResult::file_count},
      {"bytes", &MergeResult::raw_bytes},
      {"folded", &MergeResult::folded_count},
      {"deleted", &MergeResult::deleted_count}};

  Context* context_;
  Session* session_;
  Collector* collector_;
  const Training* training_;
  std::string subject_;
  std::vector<std::string> skipped_;
  std::optional<NameLock> raw_lock_;
};

absl::StatusOr<MergeResult> TrainRound(Context& context, const Component& component,
                                       std::string key, fs::path profile,
                                       fs::path earlier_round = {}) {
  const BuildKind kind =
      earlier_round.empty() ? BuildKind::kInstrumented : BuildKind::kContextSensitive;
  ASSIGN_OR_RETURN(const PlannedBuild build, PlannedBuild::Plan(context, kind, &component));
  ASSIGN_OR_RETURN(std::string inputs,
                   context.session.FingerprintOf([&] { return build.Ensure(); }));
  RETURN_IF_ERROR(build.Ensure());
  return Train(context, *CompilerCollector(context, component, build),
               {.name = component.recipe->name,
                .key = std::move(key),
                .inputs = std::move(inputs),
                .workloads = &component.recipe->train,
                .setup = build.workloads(),
                .raw = component.raw,
                .profile = std::move(profile),
                .merger = component.llvm_profdata,
                .earlier_round = std::move(earlier_round)});
}

absl::StatusOr<MergeResult> TrainInContext(Context& context, const Component& component,
                                           const std::string& key) {
  const fs::path first = FirstRoundOf(context, component);
  const auto train_first = [&] {
    return TrainRound(context, component, key + "/first", first).status();
  };
  RETURN_IF_ERROR(context.session.Once(key + "/first", "", first, train_first));
  return TrainRound(context, component, key + "/second", component.profile, first);
}

absl::Status TrainComponent(Context& context, const Component& component, const std::string& key) {
  ASSIGN_OR_RETURN(MergeResult merge, context.recipe.context_sensitive
                                          ? TrainInContext(context, component, key)
                                          : TrainRound(context, component, key, component.profile));
  if (!context.session.is_dry())
    context.session.result().profiles.push_back(
        {component.recipe->name, false, component.profile, std::move(merge)});
  return absl::OkStatus();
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

absl::StatusOr<MergeResult> Train(Context& context, Collector& collector, Training training) {
  ASSIGN_OR_RETURN(const std::string preparation,
                   context.session.FingerprintOf([&] { return collector.Prepare(); }));
  if (training.inputs.empty()) training.inputs = preparation;
  RETURN_IF_ERROR(collector.Prepare());
  return Trainer(context, collector, training).Run();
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
