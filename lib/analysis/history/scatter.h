// How a series scatters from one commit to the next, apart from its real changes.
#pragma once

#include <cstddef>
#include <span>
#include <vector>

namespace perfkit::history {

// Values on a scale on which a difference is a ratio: their logarithms, or with any that are not
// positive, their shares of the mean size.
class Scale {
 public:
  explicit Scale(std::span<const double> values);

  double Of(double value) const;
  std::vector<double> Of(std::span<const double> values) const;
  double ValueAt(double level) const;

 private:
  double size_ = 0;  // 0 for logarithms.
};

// The standard deviation of the noise in `levels`, from their differences. A steady slope does not
// count, nor do a few steps and spikes.
double UsualNoise(std::span<const double> levels);

// How far each lies from the median of those within `reach` of it. That is 0 along a step or a
// slope, so it shows only what goes away again. The reach shrinks towards the ends.
std::vector<double> Excursions(std::span<const double> levels, size_t reach);

}  // namespace perfkit::history
