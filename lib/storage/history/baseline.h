// Chooses the stored commit that a change is compared with.
#pragma once

#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "perfkit/storage/history_store.h"
#include "storage/history/git.h"
#include "storage/history/objects.h"

namespace perfkit::history {

class BaselineFinder {
 public:
  static absl::StatusOr<BaselineFinder> For(const HistoryCheckOptions& options);

  // The change's. Empty when unknown.
  const std::string& commit() const { return commit_; }

  // `runs` are all of one track's. kNotFound says why none will do.
  absl::StatusOr<HistoryComparison::Base> Find(const StoredRuns& runs) const;

 private:
  using Found = absl::StatusOr<HistoryComparison::Base>;

  Found FromMergeBase(const StoredRuns& runs, const std::string& merge_base,
                      const std::string& branch) const;
  Found AmongAncestors(const StoredRuns& on_branch, const std::string& branch) const;
  Found WithoutAncestors(const StoredRuns& on_branch, const std::string& branch) const;
  absl::Status NoAncestor(const std::string& of_what) const;

  Git git_;
  std::string commit_;
  bool git_has_commit_ = false;
  std::vector<std::string> parents_;  // As the user gave them.
  std::string target_;                // Empty for the main branch.
};

}  // namespace perfkit::history
