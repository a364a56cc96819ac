// The lines of numbers that make up most of a file. Each scan relies on the line end that follows a
// line in memory, instead of checking bounds.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

#include "base/text/text.h"

namespace perfkit::callgrind {

inline bool IsBlank(char byte) { return byte == ' ' || byte == '\t'; }
inline bool IsInWord(char byte) { return static_cast<unsigned char>(byte) > ' '; }
inline unsigned DigitValue(char byte) { return static_cast<unsigned char>(byte) - unsigned{'0'}; }

inline bool StartsCostLine(char byte) {
  // "*", "+", "-" and the digits, as bits counted from "*", so that it takes one branch.
  constexpr unsigned kStarts = 0b1111'1111'1100'1011;
  const unsigned offset = static_cast<unsigned char>(byte) - unsigned{'*'};
  return offset < 16 && ((kStarts >> offset) & 1) != 0;
}

inline std::string_view Unindented(std::string_view line) {
  while (IsBlank(*line.data())) line.remove_prefix(1);
  return line;
}

// Costs are kept by function, so positions need no decoding.
inline const char* SkipWords(const char* at, size_t count) {
  for (; count > 0; --count) {
    while (IsInWord(*at)) ++at;
    while (IsBlank(*at)) ++at;
  }
  return at;
}

std::optional<uint64_t> ParseHexadecimal(std::string_view digits);

// A number as the format has them: decimal, or hexadecimal after "0x".
inline std::optional<uint64_t> ParseWhole(std::string_view word) {
  return word.starts_with("0x") ? ParseHexadecimal(word.substr(2)) : ParseNumber<uint64_t>(word);
}

// Such a number, or Cachegrind's "." for 0.
std::optional<uint64_t> ParseCount(std::string_view word);

// Adds the counts at `at` to `row`, and returns the end of their line. Missing ones are 0. Null if
// there are too many, one is not a number, or a sum passes 64 bits.
inline const char* AddCounts(const char* at, std::span<uint64_t> row) {
  constexpr ptrdiff_t kDigitsThatFit = 19;
  for (uint64_t& sum : row) {
    const char* start = at;
    uint64_t count = 0;
    for (unsigned digit = DigitValue(*at); digit <= 9; digit = DigitValue(*++at)) {
      count = count * 10 + digit;
    }
    if (IsInWord(*at) || at - start > kDigitsThatFit) [[unlikely]] {
      while (IsInWord(*at)) ++at;
      const std::optional<uint64_t> unusual = ParseCount({start, at});
      if (!unusual) return nullptr;
      count = *unusual;
    }
    if (__builtin_add_overflow(sum, count, &sum)) [[unlikely]]
      return nullptr;
    if (*at == '\n') return at;
    while (IsBlank(*at)) ++at;
  }
  if (*at == '\r') ++at;
  return *at == '\n' ? at : nullptr;
}

struct CostRun {
  size_t bytes = 0;
  uint64_t lines = 0;
  bool is_bad = false;  // The line after those is.
};

// Adds the cost lines at the start of `lines`, which ends with a line end, to `row`. It passes over
// the jumps among them. There are 1 to 3 positions. Nine lines in ten come this way.
CostRun AddCostLines(std::string_view lines, size_t position_count, std::span<uint64_t> row);

}  // namespace perfkit::callgrind
