// Finds the steps and drifts of one series. docs/history.md has the method and its error rates.
#pragma once

#include <cstddef>
#include <span>
#include <vector>

namespace perfkit::history {

// Its places are indexes of the values.
struct Move {
  bool is_drift = false;
  size_t first = 0;  // The first that moved, as far as can be told.
  // It lies after `base`, and is complete by `last`.
  size_t base = 0;
  size_t last = 0;
  double before = 0;
  double after = 0;  // For a drift, without the steps that lie inside it.
};

// In order. The values must be finite. Those of an exact series have no spikes: a change that the
// next commit undoes is real.
std::vector<Move> FindMoves(std::span<const double> values, bool is_exact, double least_percent);

}  // namespace perfkit::history
