// Making and measuring UTF-8.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace perfkit {

inline constexpr char32_t kReplacementCharacter = 0xFFFD;

// Removes one character from the front of `text`, which must not be empty. Each maximal invalid
// sequence reads as one U+FFFD, as in Rust's from_utf8_lossy.
char32_t TakeCharacter(std::string_view& text);

// A surrogate or a value past U+10FFFF becomes U+FFFD.
void AppendCharacter(std::string& text, char32_t character);

bool IsValidUtf8(std::string_view text);
std::string ToValidUtf8(std::string_view text);

// Whether `bytes` start with a UTF-16 byte order mark, and their conversion if they do.
bool StartsAsUtf16(std::string_view bytes);
std::string Utf16ToUtf8(std::string_view bytes);

// The terminal cells that `text` takes.
size_t DisplayWidth(std::string_view text);

// `text` in at most `width` cells, with an ellipsis in place of its middle if need be.
std::string ShortenedTo(size_t width, std::string_view text);

}  // namespace perfkit
