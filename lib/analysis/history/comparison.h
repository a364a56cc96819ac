// Compares a commit's figures with those of its base, in the light of the commits before that.
#pragma once

#include <cstddef>
#include <set>
#include <string>
#include <vector>

#include "absl/status/status.h"
#include "analysis/history/margins.h"
#include "analysis/history/trends.h"
#include "model/ledger.h"
#include "perfkit/analysis/history.h"

namespace perfkit::history {

// It takes tracks one at a time, since the margins allow for all their series together.
class Comparer {
 public:
  // With no `gates`, a main measure may get worse by its margin, and by 1% in any case.
  Comparer(std::vector<Gate> gates, std::vector<std::string> removed)
      : gates_(std::move(gates)), removed_(std::move(removed)) {}

  // `past` holds `base` and commits before it, and `change` is of one commit.
  void Add(const Ledger& past, const HistoryComparison::Base& base, const Ledger& change);

  struct Compared {
    HistoryComparison comparison;  // Without its commit, its gates and any causes.
    std::vector<Flanks> flanks;    // One for each row. A side that lacks the series has no run.
  };
  Compared Finish() const;

  // Fills in the gates and each row's verdict. Call it once all diagnostics are in.
  absl::Status Judge(Compared& compared) const;

 private:
  struct Entry {
    HistoryComparison::Row row;
    Flanks flanks;
    Past past;
  };

  bool IsJudged(const SeriesInfo& series) const;
  std::set<std::string> VanishedTracks() const;
  void NoteUnpaired(const std::vector<Entry>& entries, Diagnostics& diagnostics) const;

  std::vector<Gate> gates_;
  std::vector<std::string> removed_;
  std::vector<HistoryComparison::Base> bases_;
  std::vector<Entry> entries_;
  std::set<Track> base_companions_;
  std::set<Track> change_tracks_;
};

}  // namespace perfkit::history
