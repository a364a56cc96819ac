#include "analysis/compare/verdict.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "base/status.h"
#include "model/diagnostic_codes.h"
#include "model/figure.h"
#include "perfkit/base/quantity.h"

namespace perfkit {
namespace {

bool SparesRegions(const Diagnostic& diagnostic) {
  return DoubtOf(diagnostic) < Doubt::kNotComparable || EntryOf(diagnostic).spares_regions;
}

bool IsTrippedRegion(const GateResult& result) {
  return !result.region.empty() && result.verdict == GateVerdict::kTripped;
}

// The growth and its margin, in the terms of the gate's limit.
struct Growth {
  double size = 0;
  double margin = 0;
};

Growth GrowthOf(const Gate& gate, const Reading& reading) {
  const double difference = (reading.change - reading.base) * (reading.more_is_better ? -1 : 1);
  const double margin = reading.margin.value_or(0);
  if (gate.kind == Gate::Kind::kCount) return {difference, margin};
  if (reading.base == 0) return {difference > margin ? HUGE_VAL : 0, 0};
  return {100 * difference / std::abs(reading.base), 100 * margin / std::abs(reading.base)};
}

// "total_time rose by 1.20 s (12.00% ± 3.10%)"
std::string Movement(const Reading& reading) {
  const std::string subject =
      reading.region.empty() ? reading.measure : Cat(reading.measure, " in ", reading.region);
  const double margin = reading.margin.value_or(0);
  if (reading.base == reading.change && margin == 0) return Cat(subject, " is unchanged");
  const std::string movement =
      Cat(subject, reading.change >= reading.base ? " rose by " : " fell by ",
          FormatFigure(std::abs(reading.change - reading.base), reading.unit));
  if (reading.base == 0) return Cat(movement, " from 0");
  const Growth growth = GrowthOf({}, reading);
  return Cat(movement, " (", FormatPercent(std::abs(growth.size)),
             margin > 0 ? Cat(" ± ", FormatPercent(growth.margin)) : "", ")");
}

std::string LimitOf(const Gate& gate, const Reading& reading) {
  if (gate.kind == Gate::Kind::kPercent) return Cat(gate.limit, "%");
  return FormatFigure(gate.limit, reading.unit);
}

GateResult Judge(Gate gate, const Reading& reading, const Diagnostic* other_cause) {
  Growth growth = GrowthOf(gate, reading);
  if (reading.has_margin_as_limit)
    gate.limit = std::max(gate.limit, std::ceil(100 * std::exchange(growth.margin, 0)) / 100);
  GateResult result{
      .gate = {reading.measure, gate.kind, gate.limit},
      .region = reading.region,
      .base = reading.base,
      .change = reading.change,
      .margin = reading.margin,
      .verdict = GateVerdict::kInconclusive,
      .message = Cat(Movement(reading), ", and may ", reading.more_is_better ? "fall" : "rise",
                     " by ", LimitOf(gate, reading))};
  if (reading.is_timed && !reading.margin)
    result.message += "; one run a side shows nothing of the noise";
  const bool is_over = growth.size > gate.limit;
  if (is_over && growth.size > growth.margin) {
    result.verdict = GateVerdict::kTripped;
  } else if (other_cause != nullptr) {
    result.message += Cat("; but ", other_cause->message, ", which may hide a regression");
  } else if (growth.size + growth.margin <= gate.limit) {
    result.verdict = GateVerdict::kPassed;
  } else if (!reading.runs) {
    result.message += "; its past is too short or too noisy to tell";
  } else {
    const double narrow_enough = is_over ? growth.size : gate.limit - growth.size;
    result.more_runs = statistics::RunsToNarrow(growth.margin, *reading.runs, narrow_enough);
    result.message += result.more_runs ? Cat("; about ", Counted(*result.more_runs, "more run"),
                                             " of each side would settle it")
                                       : "; that is too close for more runs to settle it";
  }
  return result;
}

}  // namespace

absl::Status CheckEvidence(const Diagnostics& diagnostics, std::string_view lead) {
  constexpr size_t kMostQuoted = 5;
  Prose reasons;
  size_t count = 0;
  for (const Diagnostic& diagnostic : diagnostics) {
    if (DoubtOf(diagnostic) < Doubt::kNotComparable || ++count > kMostQuoted) continue;
    reasons += Prose(count > 1 ? "\n" : "", Quoted(diagnostic));
  }
  if (count == 0) return absl::OkStatus();
  if (count > kMostQuoted) reasons += Cat("\nand ", FormatCount(count - kMostQuoted), " more");
  return FailedPrecondition(lead, ": ", reasons);
}

absl::StatusOr<std::vector<GateResult>> JudgeGates(std::span<const Gate> gates,
                                                   const Diagnostics& diagnostics,
                                                   const GateReader& read) {
  std::vector<GateResult> results;
  if (gates.empty()) return results;
  const absl::Status evidence = CheckEvidence(diagnostics, "the gate cannot judge these totals");
  if (!std::ranges::all_of(diagnostics, SparesRegions)) return evidence;
  const auto doubted = std::ranges::find(diagnostics, Doubt::kOtherCause, DoubtOf);
  const Diagnostic* other_cause = doubted == diagnostics.end() ? nullptr : &*doubted;
  for (const Gate& gate : gates) {
    if (!std::isfinite(gate.limit) || gate.limit < 0) {
      return InvalidArgument("a gate's limit must be a number from 0 up");
    }
    ASSIGN_OR_RETURN(const std::vector<Reading> readings, read(gate));
    for (const Reading& reading : readings) results.push_back(Judge(gate, reading, other_cause));
  }
  if (std::ranges::none_of(results, IsTrippedRegion)) RETURN_IF_ERROR(evidence);
  return results;
}

}  // namespace perfkit
