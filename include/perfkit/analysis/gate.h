// Limits on how much a figure may grow, and their verdicts. docs/gates.md has the rule.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "absl/status/statusor.h"
#include "perfkit/base/table.h"

namespace perfkit {

struct Gate {
  enum class Kind : uint8_t { kPercent, kCount };

  // Reads "1.5", "1.5%" or "MEASURE=1.5%" for kPercent, and "5000" or "MEASURE=5k" for kCount.
  static absl::StatusOr<Gate> Parse(std::string_view text, Kind kind = Kind::kPercent);

  std::string measure;  // In any letter case. Empty for the comparison's main one.
  Kind kind = Kind::kPercent;
  double limit = 0;
};

// From best to worst. Where evidence is missing, or the sides do not compare, there is no verdict:
// the call that judges is kFailedPrecondition.
enum class GateVerdict : uint8_t {
  kPassed,        // The growth is within the limit, even allowing for noise.
  kInconclusive,  // It may be either side of the limit.
  kTripped,       // It is over the limit, and is not noise.
};

// "passed", "inconclusive" or "tripped".
std::string_view NameOf(GateVerdict verdict);

struct GateResult {
  Gate gate;           // With its measure named in full.
  std::string region;  // Of simulated counts, or the name of a series.
  double base = 0;     // With repeated runs, their median.
  double change = 0;
  // The difference is known to within this much, with 95% confidence. Unknown for one run a side,
  // whose figures are taken as exact.
  std::optional<double> margin;
  GateVerdict verdict = GateVerdict::kPassed;
  // For kInconclusive: an estimate of how many more runs of each side would settle it, if any
  // would.
  std::optional<uint64_t> more_runs;
  std::string message;  // For people: what moved and by how much, and what to do if inconclusive.
};

// The worst of the verdicts, or nothing if there is no gate.
std::optional<GateVerdict> VerdictOf(std::span<const GateResult> gates);

// kFailedPrecondition if that is kInconclusive, and kInvalidArgument if there is no gate.
absl::Status RequireVerdict(std::span<const GateResult> gates);

Table ToTable(std::span<const GateResult> gates);

}  // namespace perfkit
