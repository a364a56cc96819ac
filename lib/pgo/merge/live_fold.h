// Keeps a folder small while training fills it, by replacing finished profiles with their sum.
#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <string>

#include "absl/status/statusor.h"
#include "base/io/file_use.h"
#include "perfkit/pgo/merge.h"
#include "pgo/merge/profile_kind.h"
#include "pgo/merge/turn.h"

namespace perfkit::pgo {

class LiveFold {
 public:
  // `output` is the merge's own, which may lie in the folder from an earlier call.
  LiveFold(const ProfileKind& kind, std::filesystem::path folder, std::filesystem::path output,
           uint64_t above_bytes, ReadOptions options);

  // Call every so often. Whenever it is stopped, a later merge of the folder counts each run once.
  absl::Status Sweep();

  // Makes the result of merging the folder tell of the files that training wrote.
  void Amend(MergeResult& result) const;

 private:
  using Files = std::map<std::string, FileStamp>;

  absl::StatusOr<Files> Candidates() const;
  // Those whose process has ended, and that nothing else is writing.
  static absl::StatusOr<Files> Finished(const Files& candidates);
  bool IsWorthFolding(const Files& files) const;
  absl::StatusOr<Turn> TurnAtNewSum();
  absl::Status Fold(const Files& files);

  const ProfileKind* kind_;
  std::filesystem::path folder_;
  std::filesystem::path output_;
  uint64_t above_bytes_;
  ReadOptions options_;

  Files refused_;  // Left for the final merge to name, unless they change.
  uint64_t batch_number_ = 0;
  // How many fewer files and bytes there are than training wrote.
  uint64_t saved_files_ = 0;
  int64_t saved_bytes_ = 0;
};

}  // namespace perfkit::pgo
