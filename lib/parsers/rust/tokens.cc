#include "parsers/rust/tokens.h"

#include <algorithm>
#include <string>

#include "absl/strings/ascii.h"
#include "base/text/text.h"

namespace perfkit::rust {
namespace {

using Kind = Token::Kind;

bool IsWordByte(char byte) {
  const auto code = static_cast<unsigned char>(byte);
  return absl::ascii_isalnum(code) || byte == '_' || code >= 0x80;
}

// Each of these gives the length of what `text` starts with. One that is not closed takes all.

size_t WordLength(std::string_view text) {
  return std::ranges::find_if_not(text, IsWordByte) - text.begin();
}

size_t BlockCommentLength(std::string_view text) {
  size_t at = 2;
  for (size_t depth = 1; depth > 0 && at < text.size();) {
    const std::string_view two = text.substr(at, 2);
    if (two == "/*") ++depth;
    if (two == "*/") --depth;
    at += two == "/*" || two == "*/" ? 2 : 1;
  }
  return at;
}

size_t BlankLength(std::string_view text) {
  if (text.starts_with("//")) return std::min(text.find('\n'), text.size());
  if (text.starts_with("/*")) return BlockCommentLength(text);
  return absl::ascii_isspace(static_cast<unsigned char>(text.front())) ? 1 : 0;
}

size_t QuotedLength(std::string_view text) {
  size_t at = 1;
  while (at < text.size() && text[at] != text.front()) at += text[at] == '\\' ? 2 : 1;
  return std::min(at + 1, text.size());
}

// For what follows the "r" of a raw string, and 0 for anything else.
size_t RawStringLength(std::string_view text) {
  const size_t hashes = text.find_first_not_of('#');
  if (hashes == std::string_view::npos || text[hashes] != '"') return 0;
  const size_t close = text.find(Cat("\"", text.substr(0, hashes)), hashes + 1);
  return close == std::string_view::npos ? text.size() : close + 1 + hashes;
}

size_t CharacterOrLifetimeLength(std::string_view text) {
  const size_t word = WordLength(text.substr(1));
  const bool is_lifetime = word > 0 && !text.substr(1 + word).starts_with('\'');
  return is_lifetime ? 1 + word : QuotedLength(text);
}

Token FirstToken(std::string_view text) {
  const auto take = [&](Kind kind, size_t length) { return Token{kind, text.substr(0, length)}; };
  if (const size_t length = WordLength(text); length > 0) {
    const std::string_view word = text.substr(0, length);
    const bool may_be_raw = word == "r" || word == "br" || word == "cr";
    const size_t raw = may_be_raw ? RawStringLength(text.substr(length)) : 0;
    return take(raw > 0 ? Kind::kLiteral : Kind::kWord, length + raw);
  }
  switch (text.front()) {
    case '"': return take(Kind::kLiteral, QuotedLength(text));
    case '\'': return take(Kind::kLiteral, CharacterOrLifetimeLength(text));
    case '(':
    case '[':
    case '{': return take(Kind::kOpen, 1);
    case ')':
    case ']':
    case '}': return take(Kind::kClose, 1);
    default: return take(Kind::kMark, text.starts_with("->") ? 2 : 1);
  }
}

}  // namespace

std::vector<Token> Tokenize(std::string_view source) {
  std::vector<Token> tokens;
  std::vector<size_t> open;
  uint32_t line = 1;
  for (std::string_view rest = WithoutByteOrderMark(source); !rest.empty();) {
    size_t length = BlankLength(rest);
    if (length == 0 && rest.starts_with("r#") && WordLength(rest.substr(2)) > 0) length = 2;
    if (length == 0) {
      Token& token = tokens.emplace_back(FirstToken(rest));
      length = token.text.size();
      token.line = line;
      token.end = tokens.size();
      if (token.kind == Kind::kOpen) open.push_back(tokens.size() - 1);
      if (token.kind == Kind::kClose && !open.empty()) {
        tokens[open.back()].end = tokens.size();
        open.pop_back();
      }
    }
    line += static_cast<uint32_t>(std::ranges::count(rest.substr(0, length), '\n'));
    rest.remove_prefix(length);
  }
  for (const size_t unclosed : open) tokens[unclosed].end = tokens.size();
  return tokens;
}

}  // namespace perfkit::rust
