#include "perfkit/base/quantity.h"

#include <cmath>
#include <initializer_list>
#include <optional>

#include "base/status.h"

namespace perfkit {
namespace {

// Shows `value` in the first of `units` that keeps it under `step`, after rounding.
std::string Scaled(uint64_t value, double step, std::initializer_list<const char*> units) {
  auto scaled = static_cast<double>(value);
  const auto* unit = units.begin();
  for (; scaled >= step - 0.005 && unit + 1 != units.end(); ++unit) scaled /= step;
  return Cat(Fixed(scaled, unit == units.begin() ? 0 : 2), " ", *unit);
}

std::optional<double> SuffixFactor(std::string_view suffix) {
  if (suffix.ends_with('b')) suffix.remove_suffix(1);
  if (suffix.empty()) return 1;
  const size_t power = std::string_view("kmgt").find(suffix.front());
  suffix.remove_prefix(1);
  if (power == std::string_view::npos || (!suffix.empty() && suffix != "i")) return std::nullopt;
  return std::pow(suffix.empty() ? 1000.0 : 1024.0, static_cast<double>(power + 1));
}

}  // namespace

std::string FormatCount(uint64_t count) {
  std::string text = Cat(count);
  for (size_t end = text.size(); end > 3; end -= 3) text.insert(end - 3, ",");
  return text;
}

std::string FormatDuration(uint64_t nanoseconds) {
  return Scaled(nanoseconds, 1000, {"ns", "µs", "ms", "s"});
}

std::string FormatBytes(uint64_t bytes) {
  return Scaled(bytes, 1024, {"B", "KiB", "MiB", "GiB", "TiB"});
}

std::string FormatPercent(double percent) { return Fixed(percent, 2) + "%"; }

absl::StatusOr<uint64_t> ParseSize(std::string_view text) {
  const std::string lower = Lowercase(Trimmed(text));
  if (const auto exact = ParseNumber<uint64_t>(lower)) return *exact;

  const size_t digits = std::min(lower.find_first_not_of("0123456789."), lower.size());
  const auto number = ParseNumber<double>(std::string_view(lower).substr(0, digits));
  const auto factor = SuffixFactor(Trimmed(std::string_view(lower).substr(digits)));
  if (!number || !factor || *number * *factor >= 0x1p64) {
    return InvalidArgument("'", text, "' is not a size such as 500, 64k, 1.5MB or 2GiB");
  }
  return static_cast<uint64_t>(std::round(*number * *factor));
}

}  // namespace perfkit
