#include "analysis/history/scatter.h"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "analysis/compare/statistics.h"

namespace perfkit::history {

Scale::Scale(std::span<const double> values) {
  if (std::ranges::all_of(values, [](double value) { return value > 0; })) return;
  for (const double value : values) size_ += std::abs(value) / static_cast<double>(values.size());
  if (size_ == 0) size_ = 1;
}

double Scale::Of(double value) const { return size_ == 0 ? std::log(value) : value / size_; }

std::vector<double> Scale::Of(std::span<const double> values) const {
  std::vector<double> levels(values.size());
  std::ranges::transform(values, levels.begin(), [&](double value) { return Of(value); });
  return levels;
}

double Scale::ValueAt(double level) const { return size_ == 0 ? std::exp(level) : level * size_; }

double UsualNoise(std::span<const double> levels) {
  const auto over = [&](size_t lag) {
    std::vector<double> differences(levels.size() - lag);
    for (size_t i = 0; i < differences.size(); ++i) differences[i] = levels[i + lag] - levels[i];
    return statistics::TrimmedDeviation(std::move(differences)) / std::numbers::sqrt2;
  };
  if (levels.size() < 3) return 0;
  // A busy machine is slow for several commits in a row, which neighbours alone do not show.
  constexpr size_t kLag = 4;
  const double near = over(1);
  return levels.size() < 6 * kLag ? near : std::clamp(over(kLag), near, 2 * near);
}

std::vector<double> Excursions(std::span<const double> levels, size_t reach) {
  std::vector<double> excursions(levels.size());
  std::vector<double> window;  // Sorted.
  size_t first = 0;
  size_t end = 0;
  for (size_t i = 0; i < levels.size(); ++i) {
    const size_t half = std::min({reach, i, levels.size() - 1 - i});
    for (; end <= i + half; ++end)
      window.insert(std::ranges::lower_bound(window, levels[end]), levels[end]);
    for (; first < i - half; ++first) window.erase(std::ranges::lower_bound(window, levels[first]));
    excursions[i] = levels[i] - window[half];
  }
  return excursions;
}

}  // namespace perfkit::history
