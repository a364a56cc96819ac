// The figures of a diff that a gate can limit.

#include <algorithm>

#include "analysis/compare/verdict.h"
#include "analysis/dialects/dialect.h"
#include "base/status.h"
#include "perfkit/analysis/diff.h"

namespace perfkit {
namespace {

struct Figure {
  std::string measure;
  const Change* change = nullptr;
  std::string unit;
};

// The first is what a gate limits by default.
std::vector<Figure> FiguresOf(const SummaryDiff& diff) {
  const char* cost_unit = diff.unit.is_time() ? "ns" : "";
  std::vector<Figure> figures = {{"total_time", &diff.total_time, cost_unit}};
  if (diff.cpu_time) figures.push_back({"cpu_time", &*diff.cpu_time, cost_unit});
  if (diff.wall_time) figures.push_back({"wall_time", &*diff.wall_time, cost_unit});
  for (const Change& size : diff.artifact_sizes) {
    figures.push_back({size.name, &size, IsCountedInBytes(size.name) ? "bytes" : ""});
  }
  return figures;
}

absl::StatusOr<Figure> FindFigure(const SummaryDiff& diff, const std::string& measure) {
  std::string known;
  for (const Figure& figure : FiguresOf(diff)) {
    if (measure.empty() || Lowercase(measure) == Lowercase(figure.measure)) return figure;
    known += Cat(known.empty() ? "" : ", ", figure.measure);
  }
  return FailedPrecondition("the gate has no measure '", measure,
                            "' to judge; these recordings have ", known,
                            Lowercase(measure) == "cpu_time"
                                ? "; CPU time is in a whole folder that `perfkit record` wrote, "
                                  "in a release after 0.1.0 and without a caching wrapper"
                                : "");
}

absl::StatusOr<std::vector<Reading>> Read(const SummaryDiff& diff, const Gate& gate) {
  ASSIGN_OR_RETURN(const Figure figure, FindFigure(diff, gate.measure));
  const Change& change = *figure.change;
  if (!change.base || change.change.value_or(0) == 0) {
    return FailedPrecondition("the gate cannot judge ", figure.measure, ", since the ",
                              change.base ? "change" : "base", " has none");
  }
  if (diff.has_check && IsSizeOfCode(figure.measure)) {
    return FailedPrecondition(
        "the gate cannot judge ", figure.measure,
        ", since a check makes code only for build scripts and macros; record a build");
  }
  return std::vector<Reading>{{.measure = figure.measure,
                               .base = static_cast<double>(*change.base),
                               .change = static_cast<double>(*change.change),
                               .margin = change.margin,
                               .runs = statistics::RunCounts{diff.base_runs, diff.change_runs},
                               .is_timed = figure.unit == "ns",
                               .unit = figure.unit}};
}

absl::StatusOr<std::vector<GateResult>> JudgeDiff(const SummaryDiff& diff,
                                                  const std::vector<Gate>& gates) {
  return JudgeGates(gates, diff.diagnostics, [&](const Gate& gate) { return Read(diff, gate); });
}

}  // namespace

absl::Status SummaryDiff::Judge(const std::vector<Gate>& limits) {
  gates.clear();
  ASSIGN_OR_RETURN(gates, JudgeDiff(*this, limits));
  return absl::OkStatus();
}

absl::StatusOr<bool> SummaryDiff::GrewMoreThan(double percent) const {
  ASSIGN_OR_RETURN(const auto results, JudgeDiff(*this, {{.limit = std::max(percent, 0.0)}}));
  return VerdictOf(results) == GateVerdict::kTripped;
}

}  // namespace perfkit
