// Adds the summaries of a build's crates into one.
#pragma once

#include <cstdint>
#include <deque>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/status/status.h"
#include "analysis/dialects/dialect.h"
#include "analysis/events/unknown_labels.h"
#include "analysis/summary/run_plan.h"
#include "perfkit/model/summary.h"

namespace perfkit {

class SummarySum {
 public:
  // All must have one grouping. Fails if their units differ; `name` is for messages.
  absl::Status Add(Summary summary, std::string_view name, UnknownShare unknown);

  // Call after at least one Add. The sum of one summary is that summary.
  Summary Finish() &&;

 private:
  static constexpr size_t kShared = SIZE_MAX;

  // A row's label, and the index in `crates` of the run that it belongs to alone, or kShared.
  using RowKey = std::pair<absl::string_view, size_t>;

  void Merge(Summary summary);
  void AddRows(Summary& summary);
  void NumberNamesakes();
  std::vector<SummaryRow> FinishRows();

  std::optional<Summary> first_;  // Held back until a second one comes.
  const CrateRules* rules_ = nullptr;
  size_t count_ = 0;
  Summary sum_;
  RepetitionWatch repetitions_;
  UnknownLabelWatch unknown_labels_;
  std::deque<std::pair<size_t, SummaryRow>> rows_;  // Each after the index in its key.
  absl::flat_hash_map<RowKey, SummaryRow*> row_by_key_;
  std::map<std::string, uint64_t> artifact_sizes_;
  std::vector<std::string> variants_;  // The variant's key of each of `sum_.crates`.
};

}  // namespace perfkit
