#include "analysis/compare/statistics.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <numbers>
#include <numeric>

namespace perfkit::statistics {
namespace {

template <typename Number>
Number MedianOf(std::vector<Number> values) {
  const auto upper = values.begin() + (std::ssize(values) / 2);
  std::ranges::nth_element(values, upper);
  return values.size() % 2 == 1 ? *upper
                                : std::midpoint(*std::max_element(values.begin(), upper), *upper);
}

// Returns the median of `values`, and adds each one's distance from it to `deviations`. The least
// distance is left out: the median was chosen to make it small, so it says nothing of the noise.
double Centre(std::span<const double> values, std::vector<double>& deviations) {
  const double median = MedianOf(std::vector(values.begin(), values.end()));
  for (const double value : values) deviations.push_back(std::abs(value - median));
  deviations.erase(std::min_element(deviations.end() - std::ssize(values), deviations.end()));
  return median;
}

// How many median deviations a run's 95% margin is, when `count` deviations are known. For normal
// noise it tends to 1.96 x 1.4826 x sqrt(pi / 2). The other terms allow for a median of few
// deviations being unsure itself, and are fitted to a simulation that the tests repeat.
double Widening(size_t count) {
  const auto known = static_cast<double>(count);
  return 3.64 + (5 / known) + (9 / (known * known));
}

double MarginPerDeviation(RunCounts runs) {
  return Widening(runs.base + runs.change - 2) *
         std::sqrt((1 / static_cast<double>(runs.base)) + (1 / static_cast<double>(runs.change)));
}

}  // namespace

uint64_t Median(std::vector<uint64_t> values) { return MedianOf(std::move(values)); }

double Median(std::vector<double> values) { return MedianOf(std::move(values)); }

double TrimmedDeviation(std::vector<double> values) {
  // In median distances. Six are four deviations of normal noise, but a median of few may be low.
  const double far_out = 6 + (400 / std::pow(static_cast<double>(values.size()), 2));
  const double median = MedianOf(values);
  for (double& value : values) value = std::abs(value - median);
  const double most = far_out * MedianOf(values);
  std::erase_if(values, [&](double distance) { return distance > most; });
  const double squares = std::inner_product(values.begin(), values.end(), values.begin(), 0.0);
  return std::sqrt(squares / std::max(static_cast<double>(values.size()) - 1, 1.0));
}

double StudentQuantile(double chance, double degrees) {
  double normal = 0;
  for (int halvings = 0; halvings < 30; ++halvings) {
    const double further = normal + std::ldexp(8, -halvings);
    if (std::erfc(further / std::numbers::sqrt2) / 2 > chance) normal = further;
  }
  // Wallace's approximation, solved for the quantile.
  const double widened = normal * ((8 * degrees) + 3) / ((8 * degrees) + 1);
  return std::sqrt(degrees * std::expm1(widened * widened / degrees));
}

bool Shift::IsWithinNoise() const { return !margin || std::abs(difference) <= *margin; }

Shift EstimateShift(std::span<const double> base, std::span<const double> change) {
  std::vector<double> deviations;
  const double before = Centre(base, deviations);
  Shift shift{.difference = Centre(change, deviations) - before};
  if (!deviations.empty()) {
    shift.margin = MedianOf(deviations) * MarginPerDeviation({base.size(), change.size()});
  }
  return shift;
}

Shift EstimateShift(std::span<const uint64_t> base, std::span<const uint64_t> change) {
  return EstimateShift(std::vector<double>(base.begin(), base.end()),
                       std::vector<double>(change.begin(), change.end()));
}

Shift EstimatePairedShift(std::span<const double> base, std::span<const double> change) {
  std::vector<double> differences(base.size());
  std::ranges::transform(change, base, differences.begin(), std::minus());
  std::vector<double> deviations;
  Shift shift{.difference = Centre(differences, deviations)};
  if (!deviations.empty()) {
    shift.margin = MedianOf(deviations) * Widening(deviations.size()) /
                   std::sqrt(static_cast<double>(differences.size()));
  }
  return shift;
}

std::optional<uint64_t> RunsToNarrow(double margin, RunCounts runs, double target) {
  constexpr size_t kMostRuns = 10'000;
  const double deviation = margin / MarginPerDeviation(runs);
  for (size_t more = 1; more <= kMostRuns; ++more) {
    if (deviation * MarginPerDeviation({runs.base + more, runs.change + more}) < target)
      return more;
  }
  return std::nullopt;
}

}  // namespace perfkit::statistics
