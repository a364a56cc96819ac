#include "parsers/callgrind/cost_line.h"

#ifdef __SSE2__
#include <emmintrin.h>
#endif

#include <algorithm>
#include <bit>
#include <charconv>

#include "base/io/little_endian.h"

namespace perfkit::callgrind {
namespace {

#ifdef __SSE2__
// Up to 8 digits at once. `at` must have 8 bytes to read.
std::optional<uint64_t> ParseShortCount(const char* at, unsigned digit_count) {
  constexpr uint64_t kEachByte = 0x0101010101010101;
  const unsigned half_shift = 4 * (8 - digit_count);
  uint64_t digits = (LoadLittleEndian<uint64_t>(at) ^ ('0' * kEachByte))
                    << half_shift << half_shift;
  if (((digits | (digits + (0x80 - 10) * kEachByte)) & (0x80 * kEachByte)) != 0)
    return std::nullopt;
  digits = (digits * 10 + (digits >> 8)) & 0x00FF00FF00FF00FF;
  digits = (digits * 100 + (digits >> 16)) & 0x0000FFFF0000FFFF;
  return (digits * 10000 + (digits >> 32)) & 0xFFFFFFFF;
}

// Most lines are as short and regular as "+3 * 72". Finding their words with masks avoids a branch
// for each byte, whose outcome cannot be predicted. Any other line is left to AddCounts.
const char* AddLine(const char* at, const char* end, size_t position_count,
                    std::span<uint64_t> row) {
  constexpr ptrdiff_t kBytesRead = 16 + 8;
  if (end - at < kBytesRead) [[unlikely]]
    return AddCounts(SkipWords(at, position_count), row);
  const __m128i bytes = _mm_loadu_si128(reinterpret_cast<const __m128i*>(at));
  const auto mask = [](__m128i matches) {
    return static_cast<unsigned>(_mm_movemask_epi8(matches));
  };
  const unsigned length =
      std::countr_zero(mask(_mm_cmplt_epi8(bytes, _mm_set1_epi8(' '))) | 0x10000);
  unsigned spaces = mask(_mm_cmpeq_epi8(bytes, _mm_set1_epi8(' '))) & ((1U << length) - 1);
  if (at[length] == '\n' && (spaces & (spaces >> 1)) == 0) [[likely]] {
    if (position_count > 1) spaces &= spaces - 1;
    if (position_count > 2) spaces &= spaces - 1;
    const unsigned start = std::min<unsigned>(std::countr_zero(spaces) + 1, length);
    const auto count =
        length - start <= 8 ? ParseShortCount(at + start, length - start) : std::nullopt;
    if (!count) return AddCounts(at + start, row);
    return __builtin_add_overflow(row[0], *count, row.data()) ? nullptr : at + length;
  }
  return AddCounts(SkipWords(at, position_count), row);
}
#else
const char* AddLine(const char* at, const char* /*end*/, size_t position_count,
                    std::span<uint64_t> row) {
  return AddCounts(SkipWords(at, position_count), row);
}
#endif

}  // namespace

std::optional<uint64_t> ParseHexadecimal(std::string_view digits) {
  uint64_t number = 0;
  const char* end = digits.data() + digits.size();
  const auto [stop, error] = std::from_chars(digits.data(), end, number, 16);
  return error == std::errc() && stop == end ? std::optional(number) : std::nullopt;
}

std::optional<uint64_t> ParseCount(std::string_view word) {
  return word == "." ? 0 : ParseWhole(word);
}

CostRun AddCostLines(std::string_view lines, size_t position_count, std::span<uint64_t> row) {
  const char* const end = lines.data() + lines.size();
  const char* at = lines.data();
  uint64_t count = 0;
  for (; at != end; ++at, ++count) {
    if (StartsCostLine(*at)) [[likely]] {
      const char* line_end = AddLine(at, end, position_count, row);
      if (line_end == nullptr) [[unlikely]]
        return {.bytes = static_cast<size_t>(at - lines.data()), .lines = count, .is_bad = true};
      at = line_end;
    } else if (const std::string_view rest(at, end);
               rest.starts_with("jcnd=") || rest.starts_with("jump=")) {
      at += rest.find('\n');
    } else {
      break;
    }
  }
  return {.bytes = static_cast<size_t>(at - lines.data()), .lines = count};
}

}  // namespace perfkit::callgrind
