// Simulated counts by region and function, over all processes and threads.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "perfkit/base/document.h"
#include "perfkit/base/sink.h"
#include "perfkit/model/costs.h"

namespace perfkit {

// The event that is added where the caches were simulated:
// Ir + Dr + Dw + 4 (I1mr + D1mr + D1mw) + 30 (ILmr + DLmr + DLmw).
inline constexpr std::string_view kCyclesEvent = "Cycles";

struct CostSummary {
  // Levels of recursion ("f'2") and chains of callers ("f'main") are folded into "f".
  struct Function {
    FunctionName name;
    uint64_t calls = 0;
    Costs self;
    Costs inclusive;
  };

  struct Region {
    // Empty for all that lies outside marked regions, which is everything if there are none.
    std::string name;
    uint64_t runs = 0;  // How often it was marked. The costs are the sum.
    Costs totals;
    std::vector<Function> functions;
  };

  std::vector<std::string> events;
  Costs totals;
  std::vector<Region> regions;  // By name.
};

CostSummary SummarizeCosts(const CostProfile& profile);

struct CostView {
  std::string event;  // In any letter case. Empty for the first, which is usually "Ir".
  size_t top = 20;    // Functions to list for each region, or 0 for all.
  bool by_inclusive = false;
};

// One row per region and function, the costliest first. An unknown event is kInvalidArgument.
absl::StatusOr<Table> ToTable(const CostSummary& summary, const CostView& view = {});

// The report for people: what ran, its totals, its regions and its costliest functions.
absl::StatusOr<Document> Describe(const CostProfile& profile, const CostView& view = {});

// Every part, function and call, named as in the files.
absl::Status WriteCostsJson(const CostProfile& profile, Sink& sink);

}  // namespace perfkit
