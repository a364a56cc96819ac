#include "pgo/pipeline/speedup_gate.h"

#include <algorithm>
#include <cmath>

#include "analysis/compare/verdict.h"
#include "base/containers.h"
#include "base/status.h"
#include "model/diagnostic_codes.h"

namespace perfkit::pgo {
namespace {

const std::optional<Speedup>& MainSpeedupOf(const BenchmarkResult& result) {
  return result.instructions ? result.instructions : result.wall;
}

// "lua runs at 1.07x the baseline's speed (95% interval 1.01 to 1.12)"
std::string InWords(const BenchmarkResult& result, const Speedup& speedup) {
  return Cat(result.name, " runs at ", Fixed(speedup.median_ratio, 3), "x the baseline's speed",
             result.instructions ? ", by instructions" : "",
             speedup.median_low && speedup.median_high
                 ? Cat(" (95% interval ", Fixed(*speedup.median_low, 3), " to ",
                       Fixed(*speedup.median_high, 3), ")")
                 : "");
}

// The limit stands for the base, which the speed-up must not fall below.
Reading ReadingOf(const BenchmarkResult& result, const Speedup& speedup, double limit) {
  const double ratio = speedup.median_ratio;
  const std::optional<double>& bound = ratio < limit ? speedup.median_high : speedup.median_low;
  return {.measure = "speedup",
          .region = result.name,
          .base = limit,
          .change = ratio,
          .margin = bound ? std::optional(std::abs(*bound - ratio)) : std::nullopt,
          .runs = statistics::RunCounts{result.baseline.size(), result.optimized.size()},
          .more_is_better = true};
}

}  // namespace

void WarnOfSlowerBuilds(Context& context, const std::vector<BenchmarkResult>& results) {
  constexpr double kClearlySlower = 0.99;
  constexpr double kSlowerThanAnyNoise = 0.5;
  for (const BenchmarkResult& result : results) {
    const std::optional<Speedup>& speedup = MainSpeedupOf(result);
    if (!speedup ||
        speedup->median_ratio >= (speedup->within_noise ? kSlowerThanAnyNoise : kClearlySlower))
      continue;
    context.session.Warn(
        Diagnose("slower_build", "the optimized build is slower: ", InWords(result, *speedup)));
  }
}

absl::StatusOr<bool> MayPublish(Context& context, const std::vector<BenchmarkResult>& results) {
  const std::optional<double>& limit = context.recipe.publish->min_speedup;
  if (!limit || context.session.is_dry()) return true;
  if (results.empty())
    return RecipeError(context.recipe, "publish.min_speedup", "there is no benchmark to judge");
  const Diagnostics& warnings = context.session.result().diagnostics;
  if (const auto stale = std::ranges::find(warnings, Code("stale_run").name(), &Diagnostic::code);
      stale != warnings.end())
    return FailedPrecondition("min_speedup cannot be judged, since ", Quoted(*stale));
  std::vector<Reading> readings;
  std::vector<std::string> findings;
  for (const BenchmarkResult& result : results) {
    const std::optional<Speedup>& speedup = MainSpeedupOf(result);
    if (!speedup) {
      return FailedPrecondition(
          "min_speedup cannot be judged, since ", result.name,
          " has not run on both of these builds; run the benchmark stage first");
    }
    readings.push_back(ReadingOf(result, *speedup, *limit));
    findings.push_back(InWords(result, *speedup));
  }
  const Gate gate{"speedup", Gate::Kind::kCount, 0};
  ASSIGN_OR_RETURN(std::vector<GateResult> gates,
                   JudgeGates({&gate, 1}, {}, [&](const Gate&) { return readings; }));
  for (size_t i = 0; i < gates.size(); ++i) {
    // One timed run a side shows nothing of the noise.
    if (!results[i].instructions && !gates[i].margin) gates[i].verdict = GateVerdict::kInconclusive;
    gates[i].message = Cat(findings[i], ", and min_speedup is ", *limit,
                           gates[i].verdict == GateVerdict::kInconclusive
                               ? "; raise `repeat`, or set measure = \"instructions\""
                               : "");
  }
  Append(context.session.result().gates, gates);
  if (VerdictOf(gates) == GateVerdict::kPassed) return true;
  context.session.Warn(Diagnose("not_published", "nothing was published, since the speed-up of ",
                                *limit, " is not proven"));
  return false;
}

}  // namespace perfkit::pgo
