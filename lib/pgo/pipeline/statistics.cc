#include "pgo/pipeline/statistics.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

#include "analysis/compare/statistics.h"

namespace perfkit::pgo {
namespace {

// Student's t for 95% on both sides.
double CriticalValue(size_t degrees_of_freedom) {
  static constexpr std::array kFew = {12.706, 4.303, 3.182, 2.776, 2.571,
                                      2.447,  2.365, 2.306, 2.262, 2.228};
  if (degrees_of_freedom <= kFew.size()) return kFew[degrees_of_freedom - 1];
  // The first terms of its expansion about the normal distribution's value.
  const auto n = static_cast<double>(degrees_of_freedom);
  return 1.960 + 2.372 / n + 2.823 / (n * n);
}

std::vector<double> Logarithms(const std::vector<uint64_t>& times) {
  std::vector<double> logarithms;
  logarithms.reserve(times.size());
  for (const uint64_t time : times) {
    logarithms.push_back(std::log(static_cast<double>(std::max<uint64_t>(time, 1))));
  }
  return logarithms;
}

double Mean(const std::vector<double>& values) {
  return std::accumulate(values.begin(), values.end(), 0.0) / static_cast<double>(values.size());
}

double VarianceOfMean(const std::vector<double>& values) {
  const double mean = Mean(values);
  double squares = 0;
  for (const double value : values) squares += (value - mean) * (value - mean);
  return squares / static_cast<double>(values.size() * (values.size() - 1));
}

// Only for the interval that is reported with the geometric mean. It judges nothing.
double MarginOfMeans(std::vector<double> before, const std::vector<double>& after, bool are_pairs) {
  const double critical = CriticalValue(std::min(before.size(), after.size()) - 1);
  if (!are_pairs) return critical * std::sqrt(VarianceOfMean(before) + VarianceOfMean(after));
  std::ranges::transform(before, after, before.begin(), std::minus());
  return critical * std::sqrt(VarianceOfMean(before));
}

template <typename Measure>
std::vector<uint64_t> Each(const std::vector<BenchmarkRun>& runs, const Measure& measure) {
  std::vector<uint64_t> values(runs.size());
  std::ranges::transform(runs, values.begin(), measure);
  return values;
}

}  // namespace

BenchmarkRun MedianRun(const std::vector<BenchmarkRun>& runs) {
  BenchmarkRun median;
  for (const auto field : {&BenchmarkRun::wall_nanoseconds, &BenchmarkRun::user_nanoseconds,
                           &BenchmarkRun::system_nanoseconds, &BenchmarkRun::peak_memory_bytes,
                           &BenchmarkRun::instructions}) {
    median.*field = statistics::Median(Each(runs, field));
  }
  return median;
}

Speedup EstimateSpeedup(const std::vector<uint64_t>& baseline,
                        const std::vector<uint64_t>& optimized, bool paired) {
  const std::vector<double> before = Logarithms(baseline);
  const std::vector<double> after = Logarithms(optimized);
  const bool are_pairs = paired && before.size() == after.size();
  const statistics::Shift gain = are_pairs ? statistics::EstimatePairedShift(after, before)
                                           : statistics::EstimateShift(after, before);
  const double mean_gain = Mean(before) - Mean(after);
  Speedup speedup{.ratio = std::exp(mean_gain), .median_ratio = std::exp(gain.difference)};
  if (!gain.margin || std::min(before.size(), after.size()) < 2) return speedup;

  const double mean_margin = MarginOfMeans(before, after, are_pairs);
  speedup.low = std::exp(mean_gain - mean_margin);
  speedup.high = std::exp(mean_gain + mean_margin);
  speedup.median_low = std::exp(gain.difference - *gain.margin);
  speedup.median_high = std::exp(gain.difference + *gain.margin);
  speedup.within_noise = gain.IsWithinNoise();
  return speedup;
}

void CompareBuilds(BenchmarkResult& result) {
  if (result.baseline.empty() || result.optimized.empty()) return;
  const auto by = [&](const auto& measure) {
    return EstimateSpeedup(Each(result.baseline, measure), Each(result.optimized, measure),
                           result.interleaved);
  };
  if (result.baseline.front().instructions > 0) {
    result.instructions = by(&BenchmarkRun::instructions);
    // One count is as good as many.
    if (!result.instructions->median_low) result.instructions->within_noise = false;
    return;
  }
  result.wall = by(&BenchmarkRun::wall_nanoseconds);
  result.cpu =
      by([](const BenchmarkRun& run) { return run.user_nanoseconds + run.system_nanoseconds; });
}

}  // namespace perfkit::pgo
