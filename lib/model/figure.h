// Figures that need not be whole, such as a benchmark's.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace perfkit {

// The nearest that fits.
uint64_t WholeOf(double value);

// "ns" and "bytes" are shown in a fitting unit. Any other follows the number.
std::string FormatFigure(double value, std::string_view unit);

// Nothing when `base` is 0.
std::optional<double> PercentBetween(double base, double change);

}  // namespace perfkit
