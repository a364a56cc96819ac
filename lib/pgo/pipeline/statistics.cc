#include "pgo/pipeline/statistics.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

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
                           &BenchmarkRun::system_nanoseconds, &BenchmarkRun::peak_memory_bytes}) {
    std::vector<uint64_t> values = Each(runs, field);
    std::ranges::sort(values);
    median.*field = std::midpoint(values[(values.size() - 1) / 2], values[values.size() / 2]);
  }
  return median;
}

Speedup EstimateSpeedup(const std::vector<uint64_t>& baseline,
                        const std::vector<uint64_t>& optimized, bool paired) {
  std::vector<double> before = Logarithms(baseline);
  const std::vector<double> after = Logarithms(optimized);
  const double gain = Mean(before) - Mean(after);
  Speedup speedup{.ratio = std::exp(gain)};
  const size_t fewest = std::min(before.size(), after.size());
  if (fewest < 2) return speedup;

  double variance = VarianceOfMean(before) + VarianceOfMean(after);
  if (paired && before.size() == after.size()) {
    std::ranges::transform(before, after, before.begin(), std::minus());
    variance = VarianceOfMean(before);
  }
  const double margin = CriticalValue(fewest - 1) * std::sqrt(variance);
  speedup.low = std::exp(gain - margin);
  speedup.high = std::exp(gain + margin);
  speedup.within_noise = std::abs(gain) <= margin;
  return speedup;
}

void CompareBuilds(BenchmarkResult& result) {
  if (result.baseline.empty() || result.optimized.empty()) return;
  const auto by = [&](const auto& measure) {
    return EstimateSpeedup(Each(result.baseline, measure), Each(result.optimized, measure),
                           result.interleaved);
  };
  result.wall = by(&BenchmarkRun::wall_nanoseconds);
  result.cpu =
      by([](const BenchmarkRun& run) { return run.user_nanoseconds + run.system_nanoseconds; });
}

}  // namespace perfkit::pgo
