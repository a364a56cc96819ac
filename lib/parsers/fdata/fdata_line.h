// One line of a BOLT profile. A place is "KIND NAME OFFSET", and a line is one of:
//
//   PLACE PLACE MISPREDICTS COUNT    a branch
//   PLACE COUNT                      a sample, in a file headed "no_lbr"
//   PLACE PLACE COUNT                a memory access, whose kinds are 3 to 5
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace perfkit::fdata {

enum class LineKind : uint8_t { kBranch, kSample, kMemory };

struct Counts {
  uint64_t mispredicts = 0;
  uint64_t count = 0;
};

struct Line {
  LineKind kind = LineKind::kBranch;
  std::string_view key;  // The places, with the space after them.
  Counts counts;
  std::string_view function;  // The name in the first place.
};

// Nothing if `text` is not such a line.
std::optional<Line> ParseLine(std::string_view text, bool has_samples);

// Reads the number at `next` and steps over it. Something that is no digit must follow it.
inline bool TakeNumber(const char*& next, uint64_t& number) {
  const char* start = next;
  number = 0;
  for (uint8_t digit = 0; (digit = static_cast<uint8_t>(*next - '0')) < 10; ++next) {
    if (__builtin_mul_overflow(number, 10, &number) ||
        __builtin_add_overflow(number, digit, &number)) [[unlikely]] {
      return false;
    }
  }
  return next != start;
}

// Reads what follows a key, and returns its end, or null. A line end must follow it in memory.
inline const char* TakeCounts(const char* next, LineKind kind, Counts& counts) {
  if (kind == LineKind::kBranch) {
    if (!TakeNumber(next, counts.mispredicts) || *next != ' ') return nullptr;
    ++next;
  }
  return TakeNumber(next, counts.count) ? next : nullptr;
}

}  // namespace perfkit::fdata
