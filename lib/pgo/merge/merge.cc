// What both merges share: the order of their steps, and the tally.

#include "perfkit/pgo/merge.h"

#include <algorithm>
#include <limits>
#include <set>

#include "base/containers.h"
#include "base/io/files.h"
#include "base/io/output_path.h"
#include "base/status.h"
#include "model/diagnostic_codes.h"
#include "perfkit/base/atomic_file.h"
#include "pgo/merge/gcc_profiles.h"
#include "pgo/merge/input_files.h"
#include "pgo/merge/profile_kind.h"
#include "pgo/merge/replacement.h"
#include "pgo/merge/resumption.h"
#include "pgo/merge/training_run.h"
#include "pgo/merge/turn.h"

namespace perfkit {
namespace pgo {
namespace {

namespace fs = std::filesystem;

class CountingSink final : public Sink {
 public:
  explicit CountingSink(Sink& output) : output_(&output) {}

  absl::Status Write(std::string_view bytes) override {
    size_ += bytes.size();
    return output_->Write(bytes);
  }
  uint64_t size() const { return size_; }

 private:
  Sink* output_;
  uint64_t size_ = 0;
};

absl::StatusOr<MergeResult> MergeSet(const ProfileKind& kind, InputSet& inputs, Sink& output,
                                     const MergeOptions& options) {
  MergeResult result;
  CountingSink counted(output);
  RETURN_IF_ERROR(kind.merge(inputs, options, counted, result));
  result.merged_bytes = counted.size();
  for (size_t id = 0; id < inputs.size(); ++id) {
    if (inputs.is_rejected(id)) continue;
    ++result.file_count;
    result.raw_bytes += inputs[id].size;
  }
  for (const auto& [id, reason] : inputs.rejected()) {
    result.skipped.push_back(inputs[id].name);
    result.diagnostics.push_back(Diagnose("skipped_file", "skipped ", reason));
  }
  return result;
}

absl::Status CannotDelete() {
  return InvalidArgument(
      "inputs are deleted only once the output is on disk, so it must be a file");
}

absl::Status Check(const MergeInputs& inputs, const MergeOptions& options) {
  if (inputs.paths.empty() && inputs.prefixes.empty() && inputs.sources.empty()) {
    return InvalidArgument("name the profiles to merge");
  }
  if (std::ranges::count(inputs.sources, nullptr) > 0) return InvalidArgument("a source is null");
  if (options.training && (!options.delete_inputs || !options.native)) {
    return InvalidArgument(
        "folding while training replaces the inputs with their sum, so it needs ",
        remedy::With("delete_inputs"), ", and cannot go with ", remedy::TurnedOff("native"));
  }
  return absl::OkStatus();
}

// The same inputs, with each pipe read into a source: it can be read only once, and not deleted.
absl::StatusOr<MergeInputs> WithPipesRead(const MergeInputs& inputs, const ReadOptions& read) {
  MergeInputs rest{.prefixes = inputs.prefixes, .sources = inputs.sources};
  std::set<fs::path> pipes;
  for (const fs::path& path : inputs.paths) {
    if (std::error_code absent; !fs::is_other(path, absent)) {
      rest.paths.push_back(path);
    } else if (pipes.insert(path).second) {
      ASSIGN_OR_RETURN(rest.sources.emplace_back(), OpenFile(path, read));
    }
  }
  return rest;
}

std::vector<InputSet::Input> InputsOf(const std::vector<InputFile>& files,
                                      const std::vector<SharedSource>& sources) {
  std::vector<InputSet::Input> inputs;
  inputs.reserve(files.size() + sources.size());
  for (const InputFile& file : files) inputs.push_back({.name = file.name, .path = file.name});
  for (const SharedSource& each : sources) inputs.push_back({.name = each->name(), .source = each});
  return inputs;
}

absl::StatusOr<MergeResult> MergeToSink(const ProfileKind& kind, const MergeInputs& given,
                                        Sink& output, const MergeOptions& options) {
  if (options.delete_inputs || options.training) return CannotDelete();
  RETURN_IF_ERROR(Check(given, options));
  ASSIGN_OR_RETURN(const MergeInputs inputs, WithPipesRead(given, options.read));
  Recovery recovery({});
  RETURN_IF_ERROR(recovery.Settle(inputs, nullptr));
  ASSIGN_OR_RETURN(const InputFiles listed, ListInputFiles(inputs, {}));
  InputSet set(InputsOf(listed.files, inputs.sources), options.read);
  return recovery.Report(MergeSet(kind, set, output, options));
}

// One merge whose output is a regular file.
class FileMerge {
 public:
  FileMerge(const ProfileKind& kind, fs::path output, const MergeOptions& options,
            OnToolWarning on_warning)
      : kind_(&kind),
        output_(std::move(output)),
        options_(&options),
        on_warning_(on_warning),
        replaceable_(FileStamp::Of(output_)),
        recovery_(output_) {}

  absl::StatusOr<MergeResult> Run(const MergeInputs& given) {
    if (options_->training) RETURN_IF_ERROR(Train(given));
    ASSIGN_OR_RETURN(const MergeInputs named, WithPipesRead(given, options_->read));
    ASSIGN_OR_RETURN(Turn turn, AwaitTurn(named));
    const MergeInputs inputs = recovery_.Complete(named);
    ASSIGN_OR_RETURN(
        MergeResult result,
        recovery_.Report(turn.receipt().empty() ? Start(turn, inputs) : Resume(turn, inputs)));
    for (const LiveFold& fold : training_.folds) fold.Amend(result);
    return result;
  }

 private:
  absl::StatusOr<Turn> AwaitTurn(const MergeInputs& inputs) {
    // A killed merge may have set this output aside, as one of its inputs.
    if (!Exists(output_))
      RETURN_IF_ERROR(recovery_.Settle({.paths = {RealOutput(output_)}}, nullptr));
    ASSIGN_OR_RETURN(Turn turn, Turn::Await(output_, options_->read.monitor));
    RETURN_IF_ERROR(turn.doubt());
    // In both cases another merge wrote the output, so this one may add to it but not replace it.
    if (turn.had_to_wait() || !turn.receipt().empty()) replaceable_.reset();
    RETURN_IF_ERROR(recovery_.Settle(inputs, &turn));
    return turn;
  }

  // Runs the training command, unless a merge that already ran it was stopped while deleting.
  absl::Status Train(const MergeInputs& inputs) {
    MergeTraining training = *options_->training;
    {
      ASSIGN_OR_RETURN(Turn turn, AwaitTurn(inputs));
      skipped_training_ = turn.receipt().Has(TrainingMark(training.invocation));
      if (skipped_training_) return absl::OkStatus();
      if (turn.receipt().empty()) {
        ASSIGN_OR_RETURN(const InputFiles so_far, ListInputFiles(WithoutAbsent(inputs), output_));
        RETURN_IF_ERROR(CheckOutputIsApart(so_far));
      } else {
        ASSIGN_OR_RETURN(const MergeWork rest, WorkLeft(turn, inputs));
        // The output holds these files already, so do not fold them into a sum that is then merged.
        if (!rest.merged_files.empty())
          training.fold_above_bytes = std::numeric_limits<uint64_t>::max();
      }
    }
    ASSIGN_OR_RETURN(training_, RunTraining(*kind_, inputs, output_, training, options_->read));
    return absl::OkStatus();
  }

  // Refuses an output that lies among the inputs without being named as one. It may hold runs whose
  // files are gone, or the same runs as the files beside it, and there is no way to tell which.
  absl::Status CheckOutputIsApart(const InputFiles& listed) const {
    const bool is_empty = FileStamp::Of(output_).value_or(FileStamp()).size == 0;
    if (!options_->delete_inputs || !listed.covers_output || listed.names_output || is_empty) {
      return absl::OkStatus();
    }
    return InFile(
        output_.native(),
        FailedPrecondition("the output lies among the inputs, and may hold runs whose files are "
                           "gone; name it as an input to add to it, or remove it to start afresh"));
  }

  absl::StatusOr<MergeResult> Start(Turn& turn, const MergeInputs& inputs) {
    ASSIGN_OR_RETURN(InputFiles listed, ListInputFiles(inputs, output_));
    RETURN_IF_ERROR(CheckOutputIsApart(listed));
    if (!listed.names_output && FileStamp::Of(output_) != replaceable_ && Exists(output_)) {
      return InFile(output_.native(),
                    FailedPrecondition("another merge wrote this file meanwhile, and replacing it "
                                       "would lose those runs; name it as an input to add to it"));
    }
    return Write(turn, {.files = std::move(listed.files), .sources = inputs.sources},
                 listed.names_output);
  }

  absl::StatusOr<MergeResult> Resume(Turn& turn, const MergeInputs& inputs) {
    if (!options_->delete_inputs) {
      return InFile(
          output_.native(),
          FailedPrecondition("an earlier merge did not delete all its inputs, and only this "
                             "file has the counts of those that are gone; finish it with ",
                             remedy::With("delete_inputs"), ", or remove the file"));
    }
    ASSIGN_OR_RETURN(MergeWork rest, WorkLeft(turn, inputs));
    ASSIGN_OR_RETURN(MergeResult result, Write(turn, std::move(rest), /*adds_to_output=*/true));
    result.diagnostics.push_back(Diagnose(
        "resumed_merge", "an earlier merge did not delete all its inputs, so ", output_,
        " was merged in their place", skipped_training_ ? ", and training was not repeated" : ""));
    return result;
  }

  absl::StatusOr<MergeResult> Write(Turn& turn, MergeWork work, bool adds_to_output) {
    std::vector<InputSet::Input> kept = InputsOf({}, work.sources);
    if (adds_to_output) kept.push_back({.name = output_, .path = output_, .is_vital = true});
    if (!options_->delete_inputs) {
      std::vector<InputSet::Input> all = InputsOf(work.files, {});
      Append(all, kept);
      InputSet inputs(std::move(all), options_->read);
      ASSIGN_OR_RETURN(const auto file, AtomicFile::Create(output_));
      ASSIGN_OR_RETURN(MergeResult result, MergeSet(*kind_, inputs, *file, *options_));
      RETURN_IF_ERROR(file->Commit());
      return result;
    }
    MergeResult result;
    const auto sum = [&](InputSet& inputs, Sink& sink) -> absl::Status {
      ASSIGN_OR_RETURN(result, MergeSet(*kind_, inputs, sink, *options_));
      const Diagnostic* warning = FindDiagnostic(result.diagnostics, "merger_warning");
      if (warning == nullptr || on_warning_ == OnToolWarning::kDeleteInputs) {
        return absl::OkStatus();
      }
      return FailedPrecondition(Quoted(*warning),
                                "; it may have left counts out, so merge these without ",
                                remedy::Named("delete_inputs", "false"));
    };
    std::vector<std::string> marks;
    if (options_->training) marks.push_back(TrainingMark(options_->training->invocation));
    ASSIGN_OR_RETURN(const Replaced replaced,
                     Replace(turn, {.files = std::move(work.files),
                                    .merged_files = std::move(work.merged_files),
                                    .kept = std::move(kept),
                                    .marks = std::move(marks),
                                    .read = options_->read,
                                    .sum = sum}));
    result.deleted_count = replaced.deleted_count;
    Append(result.diagnostics, replaced.diagnostics);
    return result;
  }

  const ProfileKind* kind_;
  fs::path output_;
  const MergeOptions* options_;
  OnToolWarning on_warning_;
  std::optional<FileStamp> replaceable_;  // The output that the caller can have meant to replace.
  Recovery recovery_;
  Trained training_;
  bool skipped_training_ = false;
};

}  // namespace

absl::Status NoCounts() {
  return FailedPrecondition("the profiles hold no counts at all; no instrumented code ran");
}

absl::StatusOr<MergeResult> MergeToFile(const ProfileKind& kind, const MergeInputs& inputs,
                                        const fs::path& output, const MergeOptions& options,
                                        OnToolWarning on_warning) {
  const bool is_stream = NamesDescriptor(output) || (Exists(output) && !FileStamp::Of(output));
  if (is_stream && options.delete_inputs) return CannotDelete();
  // Created first, so that a wrong path fails before hours of training.
  ASSIGN_OR_RETURN(const auto file, AtomicFile::Create(output));
  RETURN_IF_ERROR(Check(inputs, options));
  if (!is_stream) return FileMerge(kind, output, options, on_warning).Run(inputs);
  ASSIGN_OR_RETURN(MergeResult result, MergeToSink(kind, inputs, *file, options));
  RETURN_IF_ERROR(file->Commit());
  return result;
}

}  // namespace pgo

absl::StatusOr<MergeResult> MergePgoProfiles(const MergeInputs& inputs,
                                             const std::filesystem::path& output,
                                             const MergeOptions& options) {
  if (pgo::AreGccProfiles(inputs)) return pgo::MergeGccProfiles(inputs, output, options);
  return pgo::MergeToFile(pgo::kLlvmProfiles, inputs, output, options);
}

absl::StatusOr<MergeResult> MergePgoProfiles(const MergeInputs& inputs, Sink& output,
                                             const MergeOptions& options) {
  if (pgo::AreGccProfiles(inputs)) return pgo::MergeGccProfiles(inputs, output, options);
  return pgo::MergeToSink(pgo::kLlvmProfiles, inputs, output, options);
}

absl::StatusOr<MergeResult> MergeBoltProfiles(const MergeInputs& inputs,
                                              const std::filesystem::path& output,
                                              const MergeOptions& options) {
  if (std::error_code absent; std::filesystem::equivalent(output, options.program, absent))
    return InvalidArgument(output, " is the program, which the merged profile would replace");
  return pgo::MergeToFile(pgo::kBoltProfiles, inputs, output, options);
}

absl::StatusOr<MergeResult> MergeBoltProfiles(const MergeInputs& inputs, Sink& output,
                                              const MergeOptions& options) {
  return pgo::MergeToSink(pgo::kBoltProfiles, inputs, output, options);
}

}  // namespace perfkit
