// The one way in which any gate reaches its verdict.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "analysis/compare/statistics.h"
#include "perfkit/analysis/gate.h"
#include "perfkit/model/diagnostic.h"

namespace perfkit {

// A figure that a gate limits, as a comparison found it.
struct Reading {
  std::string measure;
  std::string region;
  double base = 0;
  double change = 0;
  std::optional<double> margin;               // As in statistics::Shift.
  std::optional<statistics::RunCounts> runs;  // Absent if the margin comes from a series' past.
  bool is_timed = false;                      // Rather than counted, so that one run says little.
  std::string unit;                           // As for FormatFigure.
  bool more_is_better = false;                // Then the gate limits its fall.
  bool has_margin_as_limit = false;           // If that is over the gate's own.
};

// Finds the figures that a gate limits, or says why there are none.
using GateReader = std::function<absl::StatusOr<std::vector<Reading>>(const Gate&)>;

// An error that quotes those which leave nothing to judge, after `lead`.
absl::Status CheckEvidence(const Diagnostics& diagnostics, std::string_view lead);

// Every gate gets a result for each of its readings, or the call fails. `diagnostics` are those of
// the comparison, and model/diagnostic_codes.h says which of them leave nothing to judge.
absl::StatusOr<std::vector<GateResult>> JudgeGates(std::span<const Gate> gates,
                                                   const Diagnostics& diagnostics,
                                                   const GateReader& read);

}  // namespace perfkit
