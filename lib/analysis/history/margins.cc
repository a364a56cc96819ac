#include "analysis/history/margins.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <numbers>

#include "analysis/compare/statistics.h"
#include "analysis/history/scatter.h"

namespace perfkit::history {
namespace {

constexpr size_t kShortestPast = 5;
// Of a false alarm from plain noise. Spikes take the rest of the 5%.
constexpr double kChance = 0.015;
// The next spike may be a little larger than those before it.
constexpr double kOverLargestSpike = 1.25;

// What one series' past says. All but `value` are on its scale.
struct Habit {
  double value = 0;
  double noise = 0;  // Of the difference between the next level and that of `value`.
  // Its two largest excursions, and how many commits ago the larger was.
  double spike = 0;
  double next_spike = 0;
  size_t spike_age = 0;
};

Habit HabitOf(const Past& past, const Scale& scale) {
  constexpr size_t kLatest = 7;
  const std::vector<double> levels = scale.Of(past.values);
  const std::vector<double> excursions = Excursions(levels, 2);
  double noise = UsualNoise(levels);
  noise *= 1 + (2 / static_cast<double>(levels.size()));  // Its median fits a few points too well.
  // The real changes of an exact series are no noise, however many they are.
  if (past.is_exact) noise = std::min(noise, 1.5 * statistics::TrimmedDeviation(excursions));
  Habit habit{past.values.back(), noise * std::numbers::sqrt2};
  if (past.is_exact) return habit;

  const size_t count = std::min(kLatest, levels.size());
  const double usual = statistics::Median(
      std::vector(past.values.end() - static_cast<ptrdiff_t>(count), past.values.end()));
  if (std::abs(scale.Of(usual) - levels.back()) < 3 * noise)
    habit = {usual, noise * std::sqrt(1 + (1.5 / static_cast<double>(count)))};
  for (size_t i = 0; i < excursions.size(); ++i) {
    const double size = std::abs(excursions[i]);
    habit.next_spike = std::max(habit.next_spike, std::min(size, habit.spike));
    if (size <= habit.spike) continue;
    habit.spike = size;
    habit.spike_age = excursions.size() - 1 - i;
  }
  return habit;
}

// A series may have its first spike at any commit, and among many series one usually does. This is
// how many deviations such surprises reached, in all but the worst commit of the past.
double SurpriseOf(std::span<const Habit> habits) {
  constexpr double kLeastNoise = 0.001;
  std::vector<double> by_commit(2);
  for (const Habit& habit : habits) {
    if (habit.spike <= kOverLargestSpike * habit.next_spike) continue;
    by_commit.resize(std::max(by_commit.size(), habit.spike_age + 1));
    double& worst = by_commit[habit.spike_age];
    worst = std::max(worst, habit.spike / std::max(habit.noise, kLeastNoise));
  }
  std::ranges::sort(by_commit, std::greater());
  return 1.1 * by_commit[1];
}

}  // namespace

std::vector<Expectation> Expect(std::span<const Past> pasts) {
  std::vector<Habit> habits;
  habits.reserve(pasts.size());
  for (const Past& past : pasts) {
    habits.push_back(past.values.size() < kShortestPast ? Habit{past.values.back()}
                                                        : HabitOf(past, Scale(past.values)));
  }
  const auto noisy =
      std::ranges::count_if(habits, [](const Habit& habit) { return habit.noise > 0; });
  const double chance = kChance / static_cast<double>(std::max<ptrdiff_t>(noisy, 1));
  const double surprise = SurpriseOf(habits);

  std::vector<Expectation> expectations;
  expectations.reserve(pasts.size());
  for (size_t i = 0; i < pasts.size(); ++i) {
    const auto& [values, is_exact] = pasts[i];
    const Habit& habit = habits[i];
    Expectation& expected = expectations.emplace_back(Expectation{habit.value});
    if (values.size() < kShortestPast) continue;
    // Each difference shares its points with its neighbours, and so counts for less than one.
    const double deviations =
        statistics::StudentQuantile(chance, 0.6 * static_cast<double>(values.size() - 1));
    const double margin =
        std::max(habit.noise * (is_exact ? deviations : std::max(deviations, surprise)),
                 kOverLargestSpike * habit.spike);
    const Scale scale(values);
    expected.margin =
        margin == 0 ? 0
                    : scale.ValueAt(scale.Of(habit.value) + std::min(margin, 10.0)) - habit.value;
  }
  return expectations;
}

}  // namespace perfkit::history
