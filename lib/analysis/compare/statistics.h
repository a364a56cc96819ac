// The one notion of noise, which every comparison of repeated runs judges by.
//
// It rests on medians, and on how far the runs of both sides lie from their own side's median, so
// an outlier on either side changes little. docs/gates.md has the method and its error rates.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

namespace perfkit::statistics {

// No list of values in this header may be empty.
uint64_t Median(std::vector<uint64_t> values);
double Median(std::vector<double> values);

// The standard deviation around the median, without the values that lie far out.
double TrimmedDeviation(std::vector<double> values);

// How many standard deviations noise exceeds with that chance, if the deviation is itself an
// estimate with so many degrees of freedom. It errs on the large side for very few.
double StudentQuantile(double chance, double degrees);

// How far the change lies above the base.
struct Shift {
  double difference = 0;
  // Half the width of the 95% confidence interval. Unknown without repeated runs.
  std::optional<double> margin;

  bool IsWithinNoise() const;  // True without a margin.
};

Shift EstimateShift(std::span<const double> base, std::span<const double> change);
Shift EstimateShift(std::span<const uint64_t> base, std::span<const uint64_t> change);

// For runs that were made in turns, so that each pair shared the load on the machine.
Shift EstimatePairedShift(std::span<const double> base, std::span<const double> change);

struct RunCounts {
  size_t base = 1;
  size_t change = 1;
};

// How many more runs of each side would narrow a margin to under `target`, if they scatter as the
// earlier ones did. Nothing if that takes more than anyone would make.
std::optional<uint64_t> RunsToNarrow(double margin, RunCounts runs, double target);

}  // namespace perfkit::statistics
