// Turns ledgers into a History.
#pragma once

#include <functional>
#include <span>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "model/ledger.h"
#include "perfkit/analysis/history.h"
#include "perfkit/base/monitor.h"

namespace perfkit::history {

struct TrendOptions {
  std::vector<std::string> series;    // Parts of names.
  std::vector<std::string> measures;  // Which then count as main.
  double least_percent = 1;
  size_t threads = 0;
  Monitor monitor;
};

// The two runs whose details explain a change.
struct Flanks {
  Harness harness = Harness::kValgrind;
  Metric metric;
  std::string base_run;
  std::string last_run;
};

struct Trends {
  History history;             // Without its branch, its diagnostics and any causes.
  std::vector<Flanks> flanks;  // One for each of its findings.
};

// Each ledger is of another track. It is kNotFound if the options leave no series.
absl::StatusOr<Trends> FindTrends(std::span<const Ledger> ledgers, const TrendOptions& options);

}  // namespace perfkit::history
