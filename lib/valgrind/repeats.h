// What further runs of one command add to the first, which is the one that is kept.
#pragma once

#include <map>
#include <string>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "perfkit/analysis/cost_comparison.h"
#include "perfkit/model/costs.h"

namespace perfkit::valgrind {

class Repeats {
 public:
  // `kept` must have a record, and outlive this.
  explicit Repeats(CostProfile& kept) : kept_(&kept) {}

  absl::Status Add(const CostProfile& repeat);

  // Gives the kept run every run's totals, the functions that moved, and what any run lacks.
  void Finish() &&;

 private:
  struct Spread {
    size_t event;
    UnstableFunction function;
  };

  void AddSpreads(const CostComparison& comparison);
  void AddTotals(const CostComparison& comparison);
  void AddDoubts(const CostProfile& repeat);

  CostProfile* kept_;
  uint64_t runs_ = 1;
  std::map<std::pair<std::string, FunctionName>, Spread> spreads_;
  std::map<std::pair<std::string, size_t>, RepeatedTotal> totals_;
};

}  // namespace perfkit::valgrind
