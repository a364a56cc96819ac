// Keeps a folder small while training fills it, by replacing finished profiles with their sum.
#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "perfkit/pgo/merge.h"
#include "pgo/merge/profile_kind.h"

namespace perfkit::pgo {

// The number that a profile's name ends in, before its extension.
std::optional<int> ProcessIdInName(std::string_view path);

class LiveFold {
 public:
  // `output` is the merge's own, which may lie in the folder from an earlier call.
  LiveFold(const ProfileKind& kind, std::filesystem::path folder, std::filesystem::path output,
           uint64_t above_bytes, ReadOptions options);

  // Call every so often. Whenever it is stopped, the folder's files sum to the same.
  absl::Status Sweep();

  // Makes the result of merging the folder tell of the files that training wrote.
  void Amend(MergeResult& result) const;

 private:
  // Changes whenever the file does.
  struct Stamp {
    uint64_t size = 0;
    int64_t modified = 0;
    bool operator==(const Stamp&) const = default;
  };
  using Files = std::map<std::string, Stamp>;

  // Nothing if the file has gone, or a process holds the lock that LLVM's runtime writes under.
  static std::optional<Stamp> StampIfIdle(const std::string& path);

  absl::StatusOr<Files> FinishedFiles() const;
  absl::Status Replace(const Files& files);
  std::filesystem::path NewBatch();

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
