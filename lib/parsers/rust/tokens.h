// Splits Rust's source text into tokens, as far as finding its items and names takes.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

namespace perfkit::rust {

struct Token {
  enum class Kind : uint8_t { kWord, kLiteral, kMark, kOpen, kClose };

  Kind kind = Kind::kMark;
  std::string_view text;  // A mark is one character, or "->". A lifetime is a literal.
  uint32_t line = 1;
  size_t end = 0;  // The index after it, and for kOpen the index after its closing bracket.

  bool is_word() const { return kind == Kind::kWord; }
};

// Takes any bytes. Comments are left out, and the tokens point into `source`.
std::vector<Token> Tokenize(std::string_view source);

}  // namespace perfkit::rust
