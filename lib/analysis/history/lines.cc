#include "analysis/history/lines.h"

#include <algorithm>
#include <cmath>

namespace perfkit::history {
namespace {

// A line costs its squared errors in units of the noise, plus a price for being there and another
// for having a slope. The division that costs least is sought by cutting, joining and moving.
class Fitter {
 public:
  Fitter(std::span<const double> levels, double noise)
      : noise_(noise),
        origin_(levels.front()),
        line_price_(12 + (2 * std::log(static_cast<double>(levels.size())))),
        sums_(levels.size() + 1) {
    for (size_t i = 0; i < levels.size(); ++i) {
      const double level = (levels[i] - origin_) / noise;
      sums_[i + 1] = {sums_[i].plain + level, sums_[i].squared + (level * level),
                      sums_[i].by_place + (level * static_cast<double>(i))};
    }
  }

  std::vector<Line> Fit() {
    // Cutting the whole series in two would miss a rise that soon falls again.
    constexpr size_t kFirstLength = 48;
    constexpr int kRounds = 3;
    const size_t count = sums_.size() - 1;
    for (size_t edge = 0; edge < count; edge += kFirstLength) edges_.push_back(edge);
    edges_.push_back(count);
    for (int round = 0; round < kRounds; ++round) {
      Cut();
      Join();
      Move();
      Join();
    }
    std::vector<Line> lines;
    lines.reserve(edges_.size());
    for (size_t i = 0; i + 1 < edges_.size(); ++i) {
      const Fitted fitted = Best(edges_[i], edges_[i + 1]);
      lines.push_back(
          {edges_[i], edges_[i + 1], origin_ + (fitted.mean * noise_), fitted.slope * noise_});
    }
    return lines;
  }

 private:
  struct Sums {
    double plain = 0;
    double squared = 0;
    double by_place = 0;
  };

  struct Fitted {
    double cost = 0;
    double mean = 0;
    double slope = 0;
  };

  struct Halves {
    size_t edge = 0;
    double cost = HUGE_VAL;
  };

  Fitted Best(size_t first, size_t end) const {
    // Fewer points in a row that all rise are steps, each with a commit to blame.
    constexpr size_t kShortestSlope = 6;
    const auto count = static_cast<double>(end - first);
    const double sum = sums_[end].plain - sums_[first].plain;
    const double mean = sum / count;
    const double cost = sums_[end].squared - sums_[first].squared - (sum * mean) + line_price_;
    if (end - first < kShortestSlope) return {cost, mean};
    const double moment = sums_[end].by_place - sums_[first].by_place -
                          (sum * static_cast<double>(first + end - 1) / 2);
    const double slope = 12 * moment / (count * ((count * count) - 1));
    const double gain = (moment * slope) - (0.7 * line_price_);
    return gain > 0 ? Fitted{cost - gain, mean, slope} : Fitted{cost, mean};
  }

  double Cost(size_t first, size_t end) const { return Best(first, end).cost; }

  Halves BestHalves(size_t first, size_t end) const {
    Halves best;
    for (size_t edge = first + 1; edge < end; ++edge) {
      const double cost = Cost(first, edge) + Cost(edge, end);
      if (cost < best.cost) best = {edge, cost};
    }
    return best;
  }

  // A cut that only nearly pays is made too, since the next one may then. Join undoes the rest.
  void Cut() {
    for (size_t i = 0; i + 1 < edges_.size();) {
      const Halves halves = BestHalves(edges_[i], edges_[i + 1]);
      if (halves.cost < Cost(edges_[i], edges_[i + 1]) + (line_price_ / 2)) {
        edges_.insert(edges_.begin() + static_cast<ptrdiff_t>(i + 1), halves.edge);
      } else {
        ++i;
      }
    }
  }

  // Three lines may be better as two that meet elsewhere, as when a step lies inside a slope.
  void Join() {
    for (size_t i = 1; i + 1 < edges_.size();) {
      const double apart = Cost(edges_[i - 1], edges_[i]) + Cost(edges_[i], edges_[i + 1]);
      if (Cost(edges_[i - 1], edges_[i + 1]) > apart) {
        if (i + 2 >= edges_.size()) break;
        const Halves halves = BestHalves(edges_[i - 1], edges_[i + 2]);
        if (halves.cost > apart + Cost(edges_[i + 1], edges_[i + 2])) {
          ++i;
          continue;
        }
        edges_[i + 1] = halves.edge;
      }
      edges_.erase(edges_.begin() + static_cast<ptrdiff_t>(i));
      i = std::max<size_t>(i - 1, 1);
    }
  }

  void Move() {
    for (size_t i = 1; i + 1 < edges_.size(); ++i)
      edges_[i] = BestHalves(edges_[i - 1], edges_[i + 1]).edge;
  }

  double noise_;
  double origin_;
  double line_price_;
  std::vector<Sums> sums_;     // Of the points before each.
  std::vector<size_t> edges_;  // Where each line starts, and the end.
};

}  // namespace

std::vector<Line> FitLines(std::span<const double> levels, double noise) {
  return levels.empty() ? std::vector<Line>() : Fitter(levels, noise).Fit();
}

}  // namespace perfkit::history
