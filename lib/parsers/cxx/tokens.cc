#include "parsers/cxx/tokens.h"

#include <algorithm>
#include <array>

#include "absl/strings/ascii.h"
#include "base/text/text.h"

namespace perfkit::cxx {
namespace {

using Kind = Token::Kind;

bool IsInWord(char byte) {
  return absl::ascii_isalnum(static_cast<unsigned char>(byte)) || byte == '_' || byte < 0;
}

size_t Through(std::string_view text, std::string_view end, size_t from) {
  const size_t found = text.find(end, from);
  return found == std::string_view::npos ? text.size() : found + end.size();
}

size_t LineLength(std::string_view text) { return std::min(text.find('\n'), text.size()); }

// A quote that its line does not close is prose, as in an #error.
size_t QuotedLength(std::string_view text) {
  size_t at = 1;
  while (at < text.size() && text[at] != text[0] && text[at] != '\n')
    at += text[at] == '\\' ? 2 : 1;
  return at < text.size() && text[at] == text[0] ? at + 1 : std::min(at, text.size());
}

size_t RawStringLength(std::string_view text) {
  constexpr size_t kLongestDelimiter = 16;
  const size_t open = text.substr(0, kLongestDelimiter + 2).find('(');
  if (open == std::string_view::npos) return QuotedLength(text);
  return Through(text, Cat(")", text.substr(1, open - 1), "\""), open);
}

// A number may hold apostrophes.
size_t WordLength(std::string_view text, bool is_number) {
  const auto belongs = [&](char byte) { return IsInWord(byte) || (is_number && byte == '\''); };
  return std::ranges::find_if_not(text, belongs) - text.begin();
}

class Tokenizer {
 public:
  explicit Tokenizer(std::string_view source) : rest_(WithoutByteOrderMark(source)) {}

  std::vector<Token> Run() && {
    while (!rest_.empty()) {
      if (!SkipBlank()) ReadToken();
    }
    return std::move(tokens_);
  }

 private:
  std::string_view Take(size_t length) {
    const std::string_view taken = rest_.substr(0, length);
    rest_.remove_prefix(taken.size());
    line_ += static_cast<uint32_t>(std::ranges::count(taken, '\n'));
    return taken;
  }

  bool SkipBlank() {
    size_t length = absl::ascii_isspace(static_cast<unsigned char>(rest_[0])) ? 1 : 0;
    if (rest_[0] == '\n') {
      is_in_directive_ = false;
      is_line_start_ = true;
    }
    if (rest_.starts_with("\\\n") || rest_.starts_with("\\\r\n")) length = Through(rest_, "\n", 0);
    if (rest_.starts_with("//")) length = LineLength(rest_);
    if (rest_.starts_with("/*")) length = Through(rest_, "*/", 2);
    return !Take(length).empty();
  }

  void Add(Kind kind, size_t length) {
    const uint32_t line = line_;
    tokens_.push_back({kind, Take(length), line, is_in_directive_});
  }

  void ReadToken() {
    const char first = rest_[0];
    const Token last = tokens_.empty() ? Token() : tokens_.back();
    const bool starts_line = std::exchange(is_line_start_, false);
    const bool follows_hash = std::exchange(follows_hash_, false) && is_in_directive_;
    if (first == '#' && starts_line) {
      is_in_directive_ = follows_hash_ = true;
      Take(1);
    } else if (is_in_directive_ && !follows_hash && last.kind == Kind::kDirective &&
               (last.text.starts_with("include") || last.text == "import")) {
      Add(Kind::kLiteral, LineLength(rest_));
    } else if (first == '"' && last.is_word() && last.text.ends_with('R') &&
               last.text.size() <= 3) {
      Add(Kind::kLiteral, RawStringLength(rest_));
    } else if (first == '"' || first == '\'') {
      Add(Kind::kLiteral, QuotedLength(rest_));
    } else if (absl::ascii_isdigit(static_cast<unsigned char>(first))) {
      Add(Kind::kLiteral, WordLength(rest_, /*is_number=*/true));
    } else if (IsInWord(first)) {
      Add(follows_hash ? Kind::kDirective : Kind::kWord, WordLength(rest_, /*is_number=*/false));
    } else {
      Add(Kind::kMark, rest_.starts_with("::") || rest_.starts_with("->") ? 2 : 1);
    }
  }

  std::string_view rest_;
  std::vector<Token> tokens_;
  uint32_t line_ = 1;
  bool is_line_start_ = true;
  bool is_in_directive_ = false;
  bool follows_hash_ = false;
};

}  // namespace

std::vector<Token> Tokenize(std::string_view source) { return Tokenizer(source).Run(); }

bool IsKeyword(std::string_view word) {
  // Those that may stand where a declared name does. Sorted.
  constexpr auto kKeywords = std::to_array<std::string_view>(
      {"alignas",  "auto",    "bool",     "char",          "class",    "const",
       "decltype", "default", "delete",   "double",        "enum",     "explicit",
       "final",    "float",   "int",      "long",          "noexcept", "requires",
       "short",    "signed",  "sizeof",   "static_assert", "struct",   "throw",
       "try",      "union",   "unsigned", "void",          "volatile"});
  return std::ranges::binary_search(kKeywords, word);
}

}  // namespace perfkit::cxx
