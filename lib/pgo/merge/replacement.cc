#include "pgo/merge/replacement.h"

#include <algorithm>

#include "base/containers.h"
#include "base/io/driver_files.h"
#include "base/io/files.h"
#include "base/status.h"
#include "base/text/fingerprint.h"
#include "model/diagnostic_codes.h"
#include "perfkit/base/atomic_file.h"

namespace perfkit::pgo {
namespace {

namespace fs = std::filesystem;

struct Sum {
  std::unique_ptr<AtomicFile> file;
  std::string fingerprint;
  std::vector<std::string> marks;
};

absl::Status NothingLeft(const Diagnostics& reasons) {
  return FailedPrecondition("there are no profiles to merge that are not in use; ",
                            reasons.front().message);
}

// Sums again until no input changed while it was read. The loop ends, since a file is moved to a
// claim folder the first time that it changes, and left out the second time.
absl::StatusOr<Sum> SumOfSecuredFiles(const Turn& turn, Claim& claim,
                                      const Replacement& replacement) {
  while (true) {
    std::vector<InputSet::Input> all = claim.Inputs();
    Append(all, replacement.kept);
    if (all.empty() && !claim.diagnostics().empty()) return NothingLeft(claim.diagnostics());
    InputSet inputs(std::move(all), replacement.read);
    ASSIGN_OR_RETURN(auto file, AtomicFile::Create(Receipt::NextVersionOf(turn.output()),
                                                   Durability::kPowerLoss));
    FingerprintSink sink(file.get());
    const absl::Status summed = replacement.sum(inputs, sink);
    ASSIGN_OR_RETURN(const bool is_final, claim.Secure(inputs, summed.ok()));
    if (!is_final) continue;
    RETURN_IF_ERROR(summed);

    Sum sum{.file = std::move(file), .fingerprint = sink.fingerprint(), .marks = claim.Marks()};
    Append(sum.marks, replacement.marks);
    for (size_t id = 0; id < inputs.size(); ++id) {
      if (inputs.is_rejected(id) || inputs[id].source == nullptr) continue;
      ASSIGN_OR_RETURN(sum.marks.emplace_back(), SourceMark(*inputs[id].source));
    }
    return sum;
  }
}

absl::Status MoveIntoPlace(const fs::path& output) {
  const fs::path next = Receipt::NextVersionOf(output);
  if (struct stat old{}; stat(output.c_str(), &old) == 0) chmod(next.c_str(), old.st_mode & 0777);
  return Rename(next, output, "cannot replace");
}

absl::StatusOr<Replaced> ClaimAndReplace(Turn& turn, const Replacement& replacement) {
  const std::optional<FileStamp> old_output = FileStamp::Of(turn.output());
  Claim claim(turn, replacement.undeletable, replacement.read.monitor);
  RETURN_IF_ERROR(claim.Add(replacement.files));
  RETURN_IF_ERROR(claim.Add(replacement.merged_files, /*holds_already=*/true));
  ASSIGN_OR_RETURN(Sum sum, SumOfSecuredFiles(turn, claim, replacement));
  RETURN_IF_ERROR(sum.file->Commit());
  // Locks do not reach other machines, so a merge there may have written the output meanwhile.
  if (FileStamp::Of(turn.output()) != old_output) {
    return InFile(
        turn.output().native(),
        FailedPrecondition(
            "something else wrote this file during the merge, so nothing was replaced or deleted"));
  }

  ASSIGN_OR_RETURN(Receipt receipt, turn.receipt().Extend(sum.fingerprint, std::move(sum.marks)));
  RETURN_IF_ERROR(MoveIntoPlace(turn.output()));
  turn.receipt() = std::move(receipt);
  if (const absl::Status synced = SyncToDisk(turn.output().parent_path()); !synced.ok()) {
    claim.Abandon();
    return synced;
  }
  ASSIGN_OR_RETURN(const uint64_t deleted_count, claim.Delete());
  // If an input could not be deleted, keep the receipt, or the next merge would add it again.
  const bool grows = std::ranges::any_of(replacement.kept, &InputSet::Input::is_vital);
  if (grows && FindDiagnostic(claim.diagnostics(), "delete_failed") != nullptr) {
    RETURN_IF_ERROR(turn.receipt().ForgetTraining());
  } else {
    turn.receipt().Remove();
  }
  return Replaced{.deleted_count = deleted_count, .diagnostics = claim.diagnostics()};
}

}  // namespace

absl::StatusOr<Replaced> Replace(Turn& turn, const Replacement& replacement) {
  absl::StatusOr<Replaced> replaced = ClaimAndReplace(turn, replacement);
  if (!replaced.ok()) turn.receipt().Rewind().IgnoreError();
  return replaced;
}

}  // namespace perfkit::pgo
