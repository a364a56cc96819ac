// What git knows of a commit. Nothing here changes the repository or contacts a remote.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "model/ledger.h"
#include "perfkit/base/monitor.h"

namespace perfkit::history {

class Git {
 public:
  // Without a repository there, or without git, it knows no commit.
  static absl::StatusOr<Git> Open(const std::filesystem::path& folder, const Monitor& monitor);

  bool is_shallow() const { return is_shallow_; }

  // Its id, parents and time. Nothing if git has no such commit.
  absl::StatusOr<std::optional<RunStamp>> Find(const std::string& name) const;

  // The branch that is checked out or that CI names, if `commit` is HEAD. Otherwise one that has
  // it, or empty.
  absl::StatusOr<std::string> BranchOf(const std::string& commit) const;

  // Whether a tracked file differs from HEAD's.
  absl::StatusOr<bool> HasEdits() const;

  // With `other`, or with origin's branch of that name. Empty if this clone cannot tell.
  absl::StatusOr<std::string> MergeBase(const std::string& commit, const std::string& other) const;

  // The commit, and then its ancestors. A shallow clone names one more than it has.
  absl::StatusOr<std::vector<std::string>> Ancestors(const std::string& commit,
                                                     bool first_parents) const;

 private:
  // Its output, or empty if it says no by exiting with 1.
  absl::StatusOr<std::string> Ask(std::vector<std::string> arguments) const;
  absl::StatusOr<std::string> Resolve(const std::string& name) const;
  absl::StatusOr<std::vector<RunStamp>> List(std::vector<std::string> arguments) const;

  std::filesystem::path folder_;
  Monitor monitor_;
  bool has_repository_ = false;
  bool is_shallow_ = false;
};

}  // namespace perfkit::history
