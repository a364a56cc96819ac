#include "model/figure.h"

#include <cmath>

#include "base/text/text.h"
#include "perfkit/base/quantity.h"

namespace perfkit {

uint64_t WholeOf(double value) {
  if (value >= 0x1p64) return UINT64_MAX;
  return value > 0 ? static_cast<uint64_t>(std::round(value)) : 0;
}

std::string FormatFigure(double value, std::string_view unit) {
  const char* sign = value < 0 ? "-" : "";
  const double size = std::abs(value);
  const bool is_whole = size >= 1000 || size == std::round(size);
  if (is_whole && unit == "ns") return sign + FormatDuration(WholeOf(size));
  if (is_whole && unit == "bytes") return sign + FormatBytes(WholeOf(size));
  std::string number = is_whole ? FormatCount(WholeOf(size)) : Fixed(size, size < 1 ? 4 : 2);
  if (size >= 0x1p64 || (!is_whole && size < 0.01)) number = Cat(size);
  return Cat(sign, number, unit.empty() ? "" : " ", unit);
}

std::optional<double> PercentBetween(double base, double change) {
  if (base == 0) return std::nullopt;
  // Multiplied first, so that 100 to 107 is exactly the 7 that a user would type.
  return 100 * (change - base) / std::abs(base);
}

}  // namespace perfkit
