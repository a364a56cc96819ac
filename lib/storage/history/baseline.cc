#include "storage/history/baseline.h"

#include <algorithm>

#include "analysis/results/series.h"
#include "base/status.h"
#include "storage/variable.h"

namespace perfkit::history {

absl::StatusOr<BaselineFinder> BaselineFinder::For(const HistoryCheckOptions& options) {
  BaselineFinder finder;
  ASSIGN_OR_RETURN(finder.git_, Git::Open(options.of.repository, options.read.monitor));
  ASSIGN_OR_RETURN(const std::optional<RunStamp> known,
                   finder.git_.Find(options.of.commit.empty() ? "HEAD" : options.of.commit));
  finder.commit_ = known ? known->commit : options.of.commit;
  finder.git_has_commit_ = known && options.of.parents.empty();
  finder.parents_ = options.of.parents;
  finder.target_ = options.base;
  if (finder.target_.empty() && finder.git_has_commit_)
    finder.target_ = storage::Variable({"GITHUB_BASE_REF", "CI_MERGE_REQUEST_TARGET_BRANCH_NAME"});
  return finder;
}

BaselineFinder::Found BaselineFinder::Find(const StoredRuns& runs) const {
  std::string branch = target_.empty() ? MainBranchOf(runs) : target_;
  if (git_has_commit_) {
    ASSIGN_OR_RETURN(const std::string merge_base, git_.MergeBase(commit_, branch));
    if (!merge_base.empty()) return FromMergeBase(runs, merge_base, branch);
  }
  for (const std::string_view start : {"refs/heads/", "refs/remotes/", "origin/"}) {
    if (branch.starts_with(start)) branch.erase(0, start.size());
  }
  const StoredRuns on_branch = OnBranch(runs, branch);
  if (on_branch.empty()) {
    ASSIGN_OR_RETURN(const std::string named, FindCommit(runs, branch));
    if (named.empty()) return NotFound("there are none of a branch or commit '", branch, "'");
    return HistoryComparison::Base{named, "which was named as the base"};
  }
  return git_has_commit_ || !parents_.empty() ? AmongAncestors(on_branch, branch)
                                              : WithoutAncestors(on_branch, branch);
}

BaselineFinder::Found BaselineFinder::FromMergeBase(const StoredRuns& runs,
                                                    const std::string& merge_base,
                                                    const std::string& branch) const {
  const CommitOrder stored = OrderOf(runs);
  const std::string with = Cat("the merge base with ", ShortCommit(branch));
  ASSIGN_OR_RETURN(const std::vector<std::string> line,
                   git_.Ancestors(merge_base, /*first_parents=*/true));
  for (size_t distance = 0; distance < line.size(); ++distance) {
    if (!stored.Has(line[distance])) continue;
    if (distance == 0)
      return HistoryComparison::Base{
          merge_base, Cat(with, merge_base == commit_ ? ", which is this commit itself" : "")};
    return HistoryComparison::Base{
        line[distance], Cat("the nearest ancestor with results, ", Counted(distance, "commit"),
                            " before ", with, " (", ShortCommit(merge_base), ")")};
  }
  return NoAncestor(Cat(with, " (", ShortCommit(merge_base), ") or an ancestor of it"));
}

// A shallow clone lacks the branch, but the history knows which commits are on it.
BaselineFinder::Found BaselineFinder::AmongAncestors(const StoredRuns& on_branch,
                                                     const std::string& branch) const {
  ASSIGN_OR_RETURN(const std::vector<std::string> ancestors,
                   git_has_commit_ ? git_.Ancestors(commit_, /*first_parents=*/false) : parents_);
  const CommitOrder stored = OrderOf(on_branch);
  std::optional<size_t> latest;
  for (const std::string& commit : ancestors) {
    if (stored.Has(commit)) latest = std::max(latest.value_or(0), stored.PlaceOf(commit));
  }
  if (!latest) return NoAncestor(Cat("an ancestor of this commit on ", branch));
  const std::string& base = stored.commits()[*latest].id;
  if (base == commit_)
    return HistoryComparison::Base{base, Cat("this commit itself, as it is stored on ", branch)};
  // They may be the change's own, or the branch's that were not measured.
  const auto between =
      static_cast<uint64_t>(std::ranges::find(ancestors, base) - ancestors.begin());
  return HistoryComparison::Base{
      base,
      Cat("the nearest ancestor with results on ", branch,
          git_has_commit_ && between > 1 ? Cat(", ", Counted(between, "commit"), " back") : "")};
}

BaselineFinder::Found BaselineFinder::WithoutAncestors(const StoredRuns& on_branch,
                                                       const std::string& branch) const {
  const CommitOrder stored = OrderOf(on_branch);
  if (!stored.Has(commit_)) {
    return HistoryComparison::Base{
        stored.commits().back().id,
        Cat("the latest with results on ", branch, ", since no repository tells the merge base")};
  }
  const size_t place = stored.PlaceOf(commit_);
  if (place == 0) return NotFound("there are none before this commit's own on ", branch);
  return HistoryComparison::Base{stored.commits()[place - 1].id,
                                 Cat("the last with results before this commit on ", branch)};
}

absl::Status BaselineFinder::NoAncestor(const std::string& of_what) const {
  if (!git_.is_shallow()) return NotFound("there are none of ", of_what);
  return NotFound("this shallow clone does not reach results of ", of_what,
                  "; fetch more with `git fetch --deepen=100`, or name a stored commit with ",
                  remedy::With("base"));
}

}  // namespace perfkit::history
