// What moved between two sets of simulated counts, and whether it moved too far.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "perfkit/analysis/cost_summary.h"
#include "perfkit/analysis/gate.h"
#include "perfkit/base/monitor.h"

namespace perfkit {

// A Gate whose measure is an event.
struct CostGate {
  using Kind = Gate::Kind;

  // As Gate::Parse.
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
  std::vector<Verdict> verdicts;  // `gates` in short.
  // Both sides' own, and each reason why they may not be comparable.
  Diagnostics diagnostics;
  std::vector<GateResult> gates;  // One for each gate and shared region.

  bool tripped() const;
};

struct CostComparisonOptions {
  std::vector<Gate> gates;           // A measure is an event, as in CostView.
  std::vector<std::string> removed;  // The regions that the change no longer has.
  Monitor monitor;
};

// Pairs regions by name, and functions by object, file and name, whichever folder each side was
// built in. A gate is an error on an event that a side lacks, on sides that share no region, and
// where the diagnostics say that evidence is missing or that the sides do not compare.
absl::StatusOr<CostComparison> CompareCostsWith(const CostProfile& base, const CostProfile& change,
                                                const CostComparisonOptions& options);

// The same with no option but gates.
absl::StatusOr<CostComparison> CompareCosts(const CostProfile& base, const CostProfile& change,
                                            const std::vector<CostGate>& gates = {});

// The functions that moved most. Here `view.top` counts over all regions.
absl::StatusOr<Table> ToTable(const CostComparison& comparison, const CostView& view = {});

// For people, and as Markdown for a pull request. It includes the diagnostics.
absl::StatusOr<Document> Describe(const CostComparison& comparison, const CostView& view = {});

absl::Status WriteCostComparisonJson(const CostComparison& comparison, Sink& sink);

}  // namespace perfkit
