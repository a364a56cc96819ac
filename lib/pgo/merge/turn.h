// Merges take turns at an output, and each begins by clearing up after one that was killed.
#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "base/io/file_lock.h"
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
  bool had_to_wait() const { return had_to_wait_; }
  // The files that Settle has moved back, under their new names.
  const std::vector<std::string>& moved_back() const { return moved_back_; }
  // An error if a killed merge's files went into an output that has since been moved or changed.
  // Only the user can tell what is to become of them, so they and the receipt are left as they are.
  const absl::Status& doubt() const { return doubt_; }

  std::filesystem::path ClaimFolderIn(const std::filesystem::path& parent) const;
  // 0 or an errno.
  int CreateClaimFolder(const std::filesystem::path& folder) const;
  // Deletes the files in a claim folder that the receipt lists, moves the others back, and removes
  // the folder.
  absl::Status Settle(const std::filesystem::path& folder);

 private:
  Turn(std::filesystem::path output, std::string id, NameLock lock, Receipt receipt)
      : output_(std::move(output)),
        id_(std::move(id)),
        lock_(std::move(lock)),
        receipt_(std::move(receipt)) {}

  absl::Status ClearUp();

  std::filesystem::path output_;
  std::string id_;
  NameLock lock_;
  Receipt receipt_;
  bool had_to_wait_ = false;
  std::vector<std::string> moved_back_;
  absl::Status doubt_;
};

// Moves a file from a claim folder back beside it: under another name, if its own is taken again.
// Gives its new path.
absl::StatusOr<std::string> PutBack(const std::filesystem::path& claimed);

struct Settlement {
  // By the output that they were meant for.
  std::map<std::filesystem::path, std::vector<std::string>> moved_back;
  Diagnostics diagnostics;  // About the folders that had to be left.
};

// Settles the claim folders that killed merges left among `inputs`, whatever their outputs were.
// `own` may be null.
absl::StatusOr<Settlement> SettleClaims(const MergeInputs& inputs, Turn* own);

}  // namespace perfkit::pgo
