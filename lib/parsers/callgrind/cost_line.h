// The lines of numbers that make up most of a file. Each scan relies on the CR or LF that follows a
// line in memory, instead of checking bounds.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

namespace perfkit::callgrind {

inline bool IsBlank(char byte) { return byte == ' ' || byte == '\t'; }
inline bool IsInWord(char byte) { return static_cast<unsigned char>(byte) > ' '; }
inline unsigned DigitValue(char byte) { return static_cast<unsigned char>(byte) - unsigned{'0'}; }

inline bool StartsCostLine(char byte) {
  return DigitValue(byte) <= 9 || byte == '+' || byte == '-' || byte == '*';
}

// Costs are kept by function, so positions need no decoding.
inline const char* SkipWords(const char* at, size_t count) {
  for (; count > 0; --count) {
    while (IsInWord(*at)) ++at;
    while (IsBlank(*at)) ++at;
  }
  return at;
}

// Any spelling of a count: decimal, hexadecimal, or Cachegrind's "." for 0.
std::optional<uint64_t> ParseCount(std::string_view word);

// Reads the word at `at` and moves past it.
inline std::optional<uint64_t> TakeCount(const char*& at) {
  constexpr ptrdiff_t kDigitsThatFit = 19;
  const char* start = at;
  uint64_t count = 0;
  for (unsigned digit = DigitValue(*at); digit <= 9; digit = DigitValue(*++at)) {
    count = count * 10 + digit;
  }
  if (!IsInWord(*at) && at != start && at - start <= kDigitsThatFit) [[likely]]
    return count;
  while (IsInWord(*at)) ++at;
  return ParseCount({start, at});
}

// Adds the counts from `at` to `end` to `row`. Missing ones are 0. False if there are too many, one
// is not a number, or a sum passes 64 bits.
inline bool AddCounts(const char* at, const char* end, std::span<uint64_t> row) {
  for (uint64_t& sum : row) {
    if (at == end) return true;
    const std::optional<uint64_t> count = TakeCount(at);
    if (!count || __builtin_add_overflow(sum, *count, &sum)) [[unlikely]]
      return false;
    while (IsBlank(*at)) ++at;
  }
  return at == end;
}

}  // namespace perfkit::callgrind
