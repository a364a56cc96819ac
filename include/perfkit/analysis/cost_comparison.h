// What moved between two sets of simulated counts, and whether it moved too far.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "perfkit/analysis/cost_summary.h"

namespace perfkit {

// Trips when an event grows by more than `limit` in any region that both sides have.
struct CostGate {
  enum class Kind : uint8_t { kPercent, kCount };

  // Reads "1.5", "1.5%" or "Cycles=1.5%" for kPercent, and "5000" or "Ir=5k" for kCount.
  static absl::StatusOr<CostGate> Parse(std::string_view text, Kind kind);

  std::string event;  // As in CostView.
  Kind kind = Kind::kPercent;
  double limit = 0;
};

struct CostComparison {
  // A side is empty where it lacks the function or region.
  struct Pair {
    std::optional<Costs> base;
    std::optional<Costs> change;
  };

  struct Function {
    FunctionName name;  // As the change has it, if it does.
    Pair self;
    Pair inclusive;
  };

  struct Region {
    std::string name;
    Pair totals;
    // Those whose counts differ, the largest difference in self cost first. Empty for a region that
    // only one side has.
    std::vector<Function> functions;
  };

  struct Verdict {
    CostGate gate;
    std::string region;
    uint64_t base = 0;
    uint64_t change = 0;
    bool tripped = false;
  };

  std::vector<std::string> events;  // Those that both sides have.
  Pair totals;                      // Of the regions that both sides have.
  std::vector<Region> regions;
  std::vector<Verdict> verdicts;  // One for each gate and shared region.
  // Both sides' own, and each reason why they may not be comparable.
  Diagnostics diagnostics;

  bool tripped() const;
};

// Pairs regions by name, and functions by object, file and name, whichever folder each side was
// built in. A gate that could not trip is an error rather than a pass: one on an event that a side
// lacks, on a partial profile, or on sides that share no region.
absl::StatusOr<CostComparison> CompareCosts(const CostProfile& base, const CostProfile& change,
                                            const std::vector<CostGate>& gates = {});

// The functions that moved most. Here `view.top` counts over all regions.
absl::StatusOr<Table> ToTable(const CostComparison& comparison, const CostView& view = {});

// For people, and as Markdown for a pull request. It includes the diagnostics.
absl::StatusOr<Document> Describe(const CostComparison& comparison, const CostView& view = {});

absl::Status WriteCostComparisonJson(const CostComparison& comparison, Sink& sink);

}  // namespace perfkit
