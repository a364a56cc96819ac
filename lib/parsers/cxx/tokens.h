// Splits C or C++ into tokens, as far as finding its includes and names takes.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

namespace perfkit::cxx {

struct Token {
  enum class Kind : uint8_t {
    kWord,
    kMark,       // One character, "::" or "->".
    kLiteral,    // Also the whole rest of an #include's line.
    kDirective,  // The word after "#".
  };

  Kind kind = Kind::kMark;
  std::string_view text;
  uint32_t line = 1;
  bool is_in_directive = false;

  bool is_word() const { return kind == Kind::kWord; }
};

// Takes any bytes. Comments are left out, and the tokens point into `source`.
std::vector<Token> Tokenize(std::string_view source);

bool IsKeyword(std::string_view word);

}  // namespace perfkit::cxx
