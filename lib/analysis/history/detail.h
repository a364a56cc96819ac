// Compares the details that two runs kept, as `valgrind compare` and `diff` would.
#pragma once

#include <cstddef>
#include <string>
#include <variant>
#include <vector>

#include "absl/status/statusor.h"
#include "model/ledger.h"
#include "perfkit/analysis/cost_comparison.h"
#include "perfkit/analysis/diff.h"
#include "perfkit/analysis/history.h"
#include "perfkit/base/read_options.h"
#include "perfkit/base/source.h"

namespace perfkit::history {

inline bool KeepsDetail(Harness harness) {
  return harness == Harness::kValgrind || harness == Harness::kBuild;
}

class DetailDiff {
 public:
  // Each side is a Measurement's detail, which may be compressed.
  static absl::StatusOr<DetailDiff> Between(Harness harness, SharedSource base, SharedSource change,
                                            const std::vector<std::string>& removed,
                                            const ReadOptions& options);

  // Why the two may not compare, other than that a series came or went.
  Diagnostics Doubts() const;

  Causes CausesOf(const Metric& metric, size_t most) const;

 private:
  std::variant<CostComparison, SummaryDiff> compared_;
};

}  // namespace perfkit::history
