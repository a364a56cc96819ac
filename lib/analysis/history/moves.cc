#include "analysis/history/moves.h"

#include <algorithm>
#include <cmath>
#include <optional>

#include "analysis/compare/statistics.h"
#include "analysis/history/lines.h"
#include "analysis/history/scatter.h"

namespace perfkit::history {
namespace {

// Levels that lines can be fitted to, and their noise.
struct Cleaned {
  std::vector<double> levels;
  double noise = 0;
};

// Takes spikes out. If they are so many that they form a second mode, they are the noise instead.
Cleaned WithoutSpikes(const std::vector<double>& levels, double least_noise) {
  Cleaned cleaned{levels, std::max(UsualNoise(levels), least_noise)};
  const auto is_spike = [&](double excursion) { return std::abs(excursion) > 3.5 * cleaned.noise; };
  std::vector<double> excursions = Excursions(levels, 2);
  const auto spikes = static_cast<size_t>(std::ranges::count_if(excursions, is_spike));
  if (spikes == 0) return cleaned;
  if (spikes > levels.size() / 9 && spikes > 5) {
    double squares = 0;
    for (const double excursion : excursions) squares += excursion * excursion;
    cleaned.noise = 1.15 * std::sqrt(squares / static_cast<double>(levels.size()));
    return cleaned;
  }
  // Where spikes are common, so are several in a row, and one at either end.
  const size_t reach = std::min<size_t>(spikes > levels.size() / 100 ? 5 : 2, levels.size() / 4);
  if (reach > 2) excursions = Excursions(levels, reach);
  for (size_t i = 0; i < reach; ++i) {
    const size_t last = levels.size() - 1;
    const auto ends = static_cast<ptrdiff_t>((2 * reach) + 1);
    excursions[i] =
        levels[i] - statistics::Median(std::vector(levels.begin(), levels.begin() + ends));
    excursions[last - i] =
        levels[last - i] - statistics::Median(std::vector(levels.end() - ends, levels.end()));
  }
  for (size_t i = 0; i < levels.size(); ++i) {
    if (is_spike(excursions[i])) cleaned.levels[i] -= excursions[i];
  }
  return cleaned;
}

// Moves a step to where the points before it look most like the one line's, and those after like
// the other's. Unlike the lines' squared errors, that is not misled by spikes and modes.
void Place(std::span<const double> levels, double blur, const Line& left, const Line& right,
           Move& step) {
  constexpr size_t kReach = 12;
  constexpr size_t kMostCompared = 80;
  const size_t edge = right.first;
  const auto likeness = [&](size_t point, const Line& line, size_t first, size_t end) {
    double sum = 0.01;
    for (size_t other = first; other < end; ++other) {
      const double apart = (levels[point] - line.At(point) - levels[other] + line.At(other)) / blur;
      if (other != point) sum += std::exp(-apart * apart / 2);
    }
    return std::log(sum / static_cast<double>(end - first));
  };
  const size_t low = edge - std::min(kReach, (edge - left.first) / 2);
  const size_t high = edge + std::min(kReach, (right.end - edge) / 2);
  // The points nearest to the edge may be on its wrong side, so they are no models.
  const size_t left_end = edge - ((edge - low) / 2);
  const size_t right_first = edge + ((high - edge) / 2);
  std::vector<double> scores = {0};
  for (size_t point = low; point < high; ++point) {
    scores.push_back(
        scores.back() +
        likeness(point, left, edge - std::min(kMostCompared, edge - left.first), left_end) -
        likeness(point, right, right_first, std::min(edge + kMostCompared, right.end)));
  }
  const auto best = std::ranges::max_element(scores);
  step.first = low + static_cast<size_t>(best - scores.begin());
  step.base = step.first - 1;
  step.last = step.first;
  for (size_t i = 0; i < scores.size(); ++i) {
    if (scores[i] < *best - 3) continue;  // Under a twentieth as likely.
    step.base = std::min(step.base, low + i - 1);
    step.last = std::max(step.last, low + i);
  }
}

// Turns lines into moves, with levels in place of values. Slopes and small jumps that go the same
// way are gathered into one drift.
class Gatherer {
 public:
  Gatherer(std::span<const double> levels, bool is_exact, double noise, double least)
      : levels_(levels),
        is_exact_(is_exact),
        noise_(noise),
        least_(least),
        blur_(std::max(UsualNoise(levels), least / 8)) {}

  std::vector<Move> Gather(const std::vector<Line>& lines) && {
    for (size_t i = 0; i < lines.size(); ++i) {
      const Line& line = lines[i];
      if (i > 0) AddJump(lines[i - 1], line);
      if (line.slope != 0)
        Creep(line.first, line.end - 1, line.At(line.first), line.At(line.end - 1));
    }
    EndDrift();
    std::ranges::stable_sort(moves_, {}, &Move::first);
    return std::move(moves_);
  }

 private:
  void AddJump(const Line& left, const Line& right) {
    const size_t edge = right.first;
    const double before = left.At(edge - 1);
    const double after = right.At(edge);
    // Beside a slope, a jump may be no more than the slope and the doubt about its line's end.
    const auto doubt = [](const Line& line) {
      return (line.slope == 0 ? 1 : 4) / static_cast<double>(line.end - line.first);
    };
    const double steepest = std::max(std::abs(left.slope), std::abs(right.slope));
    const double explained =
        steepest == 0 ? 0 : (2 * steepest) + (4 * noise_ * std::sqrt(doubt(left) + doubt(right)));
    if (std::abs(after - before) < std::max(least_, explained)) {
      const bool is_against = drift_ && (after > before) != (drift_->after > drift_->before);
      if (is_against && steepest != 0) {
        drift_->after += after - before;
      } else {
        Creep(edge - 1, edge, before, after);
      }
      return;
    }
    Move& step = moves_.emplace_back(Move{false, edge, edge - 1, edge, before, after});
    if (!is_exact_) Place(levels_, blur_, left, right, step);
  }

  void Creep(size_t base, size_t last, double before, double after) {
    constexpr size_t kLongestPause = 30;
    if (drift_ && ((after > before) != (drift_->after > drift_->before) ||
                   base > drift_->last + kLongestPause))
      EndDrift();
    if (!drift_) drift_ = {true, base + 1, base, last, before, before};
    drift_->last = last;
    drift_->after += after - before;
  }

  void EndDrift() {
    if (drift_ && std::abs(drift_->after - drift_->before) >= least_) moves_.push_back(*drift_);
    drift_.reset();
  }

  std::span<const double> levels_;
  bool is_exact_;
  double noise_;
  double least_;
  double blur_;
  std::optional<Move> drift_;
  std::vector<Move> moves_;
};

}  // namespace

std::vector<Move> FindMoves(std::span<const double> values, bool is_exact, double least_percent) {
  constexpr size_t kFewestWithNoise = 5;
  if (values.size() < (is_exact ? 2 : kFewestWithNoise)) return {};
  const Scale scale(values);
  const std::vector<double> levels = scale.Of(values);
  // A little under, so that a change of just that size counts whichever way it goes.
  const double least = std::max(0.99 * std::log1p(least_percent / 100), 1e-6);
  Cleaned cleaned{levels, least / 8};
  if (!is_exact) {
    cleaned = WithoutSpikes(levels, cleaned.noise);
    // The noise of a few points is itself unsure.
    cleaned.noise *= 1 + (6 / static_cast<double>(levels.size()));
  } else {
    cleaned.noise =
        std::max(cleaned.noise, 1.5 * statistics::TrimmedDeviation(Excursions(levels, 2)));
  }
  std::vector<Move> moves = Gatherer(levels, is_exact, cleaned.noise, least)
                                .Gather(FitLines(cleaned.levels, cleaned.noise));
  for (Move& move : moves) {
    const bool is_pair = is_exact && !move.is_drift && move.last == move.base + 1;
    move.before = is_pair ? values[move.base] : scale.ValueAt(move.before);
    move.after = is_pair ? values[move.last] : scale.ValueAt(move.after);
  }
  return moves;
}

}  // namespace perfkit::history
