// Divides a series into stretches that are each level or on a steady slope.
#pragma once

#include <cstddef>
#include <span>
#include <vector>

namespace perfkit::history {

struct Line {
  size_t first = 0;
  size_t end = 0;
  double mean = 0;
  double slope = 0;  // For each point. Exactly 0 unless the stretch clearly has one.

  double At(size_t point) const {
    return mean +
           (slope * (static_cast<double>(point) - (static_cast<double>(first + end - 1) / 2)));
  }
};

// The fewest lines that explain `levels`, whose noise has the standard deviation `noise`. They are
// in order and cover every point.
std::vector<Line> FitLines(std::span<const double> levels, double noise);

}  // namespace perfkit::history
