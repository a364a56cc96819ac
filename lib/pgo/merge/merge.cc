// What both merges share: training, the output file, the tally and deleting the inputs.

#include "perfkit/pgo/merge.h"

#include <algorithm>

#include "base/files.h"
#include "base/fingerprint.h"
#include "base/status.h"
#include "model/diagnostic_codes.h"
#include "perfkit/base/atomic_file.h"
#include "pgo/merge/input_files.h"
#include "pgo/merge/live_fold.h"
#include "pgo/merge/profile_kind.h"
#include "pgo/merge/receipt.h"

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

absl::StatusOr<std::vector<LiveFold>> Train(const ProfileKind& kind, const MergeInputs& inputs,
                                            const fs::path& output, const MergeOptions& options) {
  std::vector<LiveFold> folds;
  if (!options.training) return folds;
  if (!options.delete_inputs || !options.native) {
    return InvalidArgument(
        "folding while training replaces the inputs with their sum, so it needs "
        "--delete-inputs, and cannot go with --no-native");
  }
  std::vector<fs::path> created;
  for (const fs::path& path : inputs.paths) {
    if (!Exists(path)) RETURN_IF_ERROR(CreateFolders(created.emplace_back(path)));
    if (IsFolder(path))
      folds.emplace_back(kind, path, output, options.training->fold_above_bytes, options.read);
  }
  ProcessOptions process = options.training->process;
  process.monitor = options.read.monitor.Silent();
  process.on_tick = [&] {
    for (LiveFold& fold : folds) RETURN_IF_ERROR(fold.Sweep());
    return absl::OkStatus();
  };
  const Invocation& invocation = options.training->invocation;
  ASSIGN_OR_RETURN(const ProcessOutcome outcome, RunProcess(invocation, process));
  // A folder that training left empty was meant as a prefix. Only an empty one can be removed.
  for (std::error_code in_use; const fs::path& path : created) fs::remove(path, in_use);
  RETURN_IF_ERROR(CheckOutcome(outcome, invocation.arguments.front()));
  return folds;
}

absl::StatusOr<InputSet> Gather(const MergeInputs& inputs, const fs::path& output,
                                const MergeOptions& options) {
  if (inputs.paths.empty() && inputs.prefixes.empty() && inputs.sources.empty()) {
    return InvalidArgument("name the profiles to merge");
  }
  if (std::ranges::count(inputs.sources, nullptr) > 0) return InvalidArgument("a source is null");
  ASSIGN_OR_RETURN(std::vector<std::string> files, ListInputFiles(inputs, output));
  return InputSet(std::move(files), inputs.sources, options.read);
}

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
    result.diagnostics.push_back(Diagnose("skipped_file", "skipped ", reason.message()));
  }
  return result;
}

void Delete(const std::vector<std::string>& files, MergeResult& result) {
  for (const std::string& file : files) {
    if (const absl::Status removed = RemoveProfileFile(file); removed.ok()) {
      ++result.deleted_count;
    } else {
      result.diagnostics.push_back(
          Diagnose("delete_failed", removed.message(), "; it is merged, so do not merge it again"));
    }
  }
}

absl::StatusOr<MergeResult> MergeAndDelete(const ProfileKind& kind, InputSet& inputs,
                                           const fs::path& output, AtomicFile& file,
                                           const Receipt& receipt, const MergeOptions& options) {
  FingerprintSink sink(&file);
  ASSIGN_OR_RETURN(MergeResult result, MergeSet(kind, inputs, sink, options));
  std::vector<std::string> merged;
  std::vector<std::string> to_delete = receipt.leftovers();
  for (size_t id = 0; id < inputs.size(); ++id) {
    std::error_code unknown;
    if (inputs.is_rejected(id) || fs::equivalent(inputs[id].name, output, unknown)) continue;
    merged.push_back(inputs[id].name);
    if (inputs[id].source == nullptr) to_delete.push_back(inputs[id].name);
  }
  RETURN_IF_ERROR(receipt.Write(sink.fingerprint(), merged));
  RETURN_IF_ERROR(file.Commit());
  Delete(to_delete, result);
  receipt.Remove();
  return result;
}

absl::Status CannotDelete() {
  return InvalidArgument(
      "inputs are deleted only once the output is on disk, so it must be a file");
}

absl::Status WouldLoseDeleted(const fs::path& output) {
  return InFile(output.native(),
                FailedPrecondition("a merge was stopped while deleting its inputs, and only this "
                                   "file has the counts of those that are gone; finish it with "
                                   "--delete-inputs, or remove the file"));
}

absl::StatusOr<MergeResult> MergeToSink(const ProfileKind& kind, const MergeInputs& inputs,
                                        Sink& output, const MergeOptions& options) {
  if (options.delete_inputs || options.training) return CannotDelete();
  ASSIGN_OR_RETURN(InputSet set, Gather(inputs, {}, options));
  return MergeSet(kind, set, output, options);
}

}  // namespace

absl::Status NoCounts() {
  return FailedPrecondition("the profiles hold no counts at all; no instrumented code ran");
}

absl::StatusOr<MergeResult> MergeToFile(const ProfileKind& kind, const MergeInputs& inputs,
                                        const fs::path& output, const MergeOptions& options) {
  if (std::error_code absent;
      options.delete_inputs && Exists(output) && !fs::is_regular_file(output, absent)) {
    return CannotDelete();
  }
  // First, so that a wrong path shows before hours of training.
  ASSIGN_OR_RETURN(const auto file,
                   AtomicFile::Create(output, options.delete_inputs ? Durability::kPowerLoss
                                                                    : Durability::kProcessCrash));
  ASSIGN_OR_RETURN(Receipt receipt, Receipt::Read(output));
  ASSIGN_OR_RETURN(const std::optional<MergeInputs> rest,
                   receipt.Resume(inputs, options.training.has_value()));
  if (rest && !options.delete_inputs) return WouldLoseDeleted(output);
  std::vector<LiveFold> folds;
  if (!rest) {
    ASSIGN_OR_RETURN(folds, Train(kind, inputs, output, options));
  }
  ASSIGN_OR_RETURN(InputSet set, Gather(rest ? *rest : inputs, output, options));
  if (rest) set.MarkVital(output);
  if (!options.delete_inputs) {
    ASSIGN_OR_RETURN(MergeResult result, MergeSet(kind, set, *file, options));
    RETURN_IF_ERROR(file->Commit());
    return result;
  }
  ASSIGN_OR_RETURN(MergeResult result, MergeAndDelete(kind, set, output, *file, receipt, options));
  for (const LiveFold& fold : folds) fold.Amend(result);
  if (rest) {
    result.diagnostics.push_back(Diagnose(
        "resumed_merge", "an earlier merge was stopped while deleting its inputs, so ", output,
        " was merged in their place", options.training ? ", and training was not repeated" : ""));
  }
  return result;
}

}  // namespace pgo

absl::StatusOr<MergeResult> MergePgoProfiles(const MergeInputs& inputs,
                                             const std::filesystem::path& output,
                                             const MergeOptions& options) {
  return pgo::MergeToFile(pgo::kLlvmProfiles, inputs, output, options);
}

absl::StatusOr<MergeResult> MergePgoProfiles(const MergeInputs& inputs, Sink& output,
                                             const MergeOptions& options) {
  return pgo::MergeToSink(pgo::kLlvmProfiles, inputs, output, options);
}

absl::StatusOr<MergeResult> MergeBoltProfiles(const MergeInputs& inputs,
                                              const std::filesystem::path& output,
                                              const MergeOptions& options) {
  return pgo::MergeToFile(pgo::kBoltProfiles, inputs, output, options);
}

absl::StatusOr<MergeResult> MergeBoltProfiles(const MergeInputs& inputs, Sink& output,
                                              const MergeOptions& options) {
  return pgo::MergeToSink(pgo::kBoltProfiles, inputs, output, options);
}

}  // namespace perfkit
