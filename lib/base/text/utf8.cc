#include "base/text/utf8.h"

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>
#include <utility>

namespace perfkit {
namespace {

uint8_t TakeByte(std::string_view& text) {
  const auto byte = static_cast<uint8_t>(text.front());
  text.remove_prefix(1);
  return byte;
}

// Follows table 3-7 of the Unicode standard, which narrows the second byte after four lead bytes.
std::optional<char32_t> TakeValidCharacter(std::string_view& text) {
  const uint8_t lead = TakeByte(text);
  if (lead < 0x80) return lead;
  if (lead < 0xC2 || lead > 0xF4) return std::nullopt;
  const int followers = 1 + static_cast<int>(lead >= 0xE0) + static_cast<int>(lead >= 0xF0);
  uint8_t low = 0x80;
  uint8_t high = 0xBF;
  if (lead == 0xE0) low = 0xA0;
  if (lead == 0xF0) low = 0x90;
  if (lead == 0xED) high = 0x9F;
  if (lead == 0xF4) high = 0x8F;

  char32_t character = lead & (0x3FU >> followers);
  for (int i = 0; i < followers; ++i, low = 0x80, high = 0xBF) {
    if (text.empty()) return std::nullopt;
    const auto next = static_cast<uint8_t>(text.front());
    if (next < low || next > high) return std::nullopt;
    character = (character << 6) | (TakeByte(text) & 0x3FU);
  }
  return character;
}

size_t CharacterWidth(char32_t character) {
  constexpr auto kWide = std::to_array<std::pair<char32_t, char32_t>>({{0x1100, 0x115F},
                                                                       {0x2E80, 0xA4CF},
                                                                       {0xAC00, 0xD7A3},
                                                                       {0xF900, 0xFAFF},
                                                                       {0xFF00, 0xFF60},
                                                                       {0x1F300, 0x1FAFF},
                                                                       {0x20000, 0x3FFFD}});
  if (character < 0x300) return 1;
  if (character <= 0x36F) return 0;  // Combining accents.
  const auto holds = [&](auto range) {
    return range.first <= character && character <= range.second;
  };
  return std::ranges::any_of(kWide, holds) ? 2 : 1;
}

}  // namespace

char32_t TakeCharacter(std::string_view& text) {
  return TakeValidCharacter(text).value_or(kReplacementCharacter);
}

void AppendCharacter(std::string& text, char32_t character) {
  if (character > 0x10FFFF || (character >= 0xD800 && character <= 0xDFFF)) {
    character = kReplacementCharacter;
  }
  if (character < 0x80) {
    text += static_cast<char>(character);
    return;
  }
  int followers = 1 + static_cast<int>(character >= 0x800) + static_cast<int>(character >= 0x10000);
  text += static_cast<char>((0xFF80U >> followers) | (character >> (6 * followers)));
  while (followers-- > 0) text += static_cast<char>(0x80 | ((character >> (6 * followers)) & 0x3F));
}

bool IsValidUtf8(std::string_view text) {
  char seen = 0;
  for (const char byte : text) seen = static_cast<char>(seen | byte);
  if ((seen & 0x80) == 0) return true;
  while (!text.empty()) {
    if (!TakeValidCharacter(text)) return false;
  }
  return true;
}

std::string ToValidUtf8(std::string_view text) {
  if (IsValidUtf8(text)) return std::string(text);
  std::string valid;
  while (!text.empty()) AppendCharacter(valid, TakeCharacter(text));
  return valid;
}

bool StartsAsUtf16(std::string_view bytes) {
  return bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF");
}

std::string Utf16ToUtf8(std::string_view bytes) {
  const bool little_endian = bytes.starts_with("\xFF");
  const auto take_unit = [&]() -> char32_t {
    const char32_t first = TakeByte(bytes);
    const char32_t second = TakeByte(bytes);
    return little_endian ? first | (second << 8) : (first << 8) | second;
  };
  std::string text;
  while (bytes.size() >= 2) {
    char32_t character = take_unit();
    if ((character & 0xFC00) == 0xD800 && bytes.size() >= 2) {
      character = 0x10000 + ((character & 0x3FF) << 10) + (take_unit() & 0x3FF);
    }
    AppendCharacter(text, character);
  }
  return text;
}

size_t DisplayWidth(std::string_view text) {
  size_t width = 0;
  while (!text.empty()) width += CharacterWidth(TakeCharacter(text));
  return width;
}

std::string ShortenedTo(size_t width, std::string_view text) {
  size_t remaining = DisplayWidth(text);
  if (remaining <= width) return std::string(text);
  if (width == 0) return {};

  std::string shortened;
  size_t room = width - 1;
  const size_t tail_room = room / 2;
  while (true) {
    const char32_t character = TakeCharacter(text);
    const size_t cells = CharacterWidth(character);
    remaining -= cells;
    if (cells > room - tail_room) break;
    AppendCharacter(shortened, character);
    room -= cells;
  }
  while (remaining > room) remaining -= CharacterWidth(TakeCharacter(text));
  return shortened.append("…").append(text);
}

}  // namespace perfkit
