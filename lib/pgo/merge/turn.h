// Merges take turns at an output, and each begins by clearing up after one that was killed.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "base/file_lock.h"
#include "perfkit/pgo/merge.h"
#include "pgo/merge/receipt.h"

namespace perfkit::pgo {

// The sole right to replace one output, and to the claim folders that bear its id. Such a folder
// lies beside the files that were moved into it, and has a link that tells whose it is.
class Turn {
 public:
  static absl::StatusOr<Turn> Await(const std::filesystem::path& output, const Monitor& monitor);
  // Nothing while another merge has the turn.
  static absl::StatusOr<std::optional<Turn>> Try(const std::filesystem::path& output);

  const std::filesystem::path& output() const { return output_; }  // With links resolved.
  Receipt& receipt() { return receipt_; }
  // Whether a killed merge had left inputs that the output holds, and that are now deleted.
  bool found_merged_inputs() const { return found_merged_inputs_; }

  std::filesystem::path ClaimFolderIn(const std::filesystem::path& parent) const;
  // 0 or an errno.
  int CreateClaimFolder(const std::filesystem::path& folder) const;
  // Deletes the files in a claim folder that the receipt lists, moves the others back, and removes
  // the folder. Gives the number deleted.
  absl::StatusOr<uint64_t> Settle(const std::filesystem::path& folder) const;

 private:
  Turn(std::filesystem::path output, std::string id, NameLock lock, Receipt receipt)
      : output_(std::move(output)),
        id_(std::move(id)),
        lock_(std::move(lock)),
        receipt_(std::move(receipt)) {}

  std::filesystem::path output_;
  std::string id_;
  NameLock lock_;
  Receipt receipt_;
  bool found_merged_inputs_ = false;
};

// Moves a file from a claim folder back beside it: under another name, if its own is taken again.
absl::Status PutBack(const std::filesystem::path& claimed);

// Settles the claim folders that killed merges left among `inputs`, whatever their outputs were,
// and warns of those that it must leave. `own` may be null.
absl::StatusOr<Diagnostics> SettleClaims(const MergeInputs& inputs, const Turn* own);

}  // namespace perfkit::pgo
