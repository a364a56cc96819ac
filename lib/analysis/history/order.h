// The order of commits, and each series' value at each.
#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "model/ledger.h"
#include "perfkit/analysis/history.h"

namespace perfkit::history {

// Clocks are wrong and many commits share a second, so a commit comes after its first parent if
// that is known. Otherwise time decides, and then which was added first.
class CommitOrder {
 public:
  explicit CommitOrder(std::vector<RunStamp> runs);

  const std::vector<History::Commit>& commits() const { return commits_; }
  bool Has(const std::string& commit) const { return places_.contains(commit); }
  size_t PlaceOf(const std::string& commit) const { return places_.at(commit); }

 private:
  std::vector<History::Commit> commits_;
  absl::flat_hash_map<std::string, size_t> places_;
};

// A ledger's runs, by commit. The ledger must outlive it.
class Timeline {
 public:
  // `order` has all of its commits.
  Timeline(const Ledger& ledger, const CommitOrder& order);

  std::vector<History::Point> PointsOf(size_t metric) const;
  // The last added of that commit's runs that have the metric. There must be one.
  const RunStamp& RunAt(size_t commit, size_t metric) const;

 private:
  using Placed = std::pair<size_t, const Ledger::Run*>;
  std::vector<Placed> runs_;
};

}  // namespace perfkit::history
