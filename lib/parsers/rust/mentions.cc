#include "parsers/rust/mentions.h"

#include "parsers/rust/tokens.h"

namespace perfkit::rust {
namespace {

class Tokens {
 public:
  explicit Tokens(std::string_view source) : tokens_(Tokenize(source)) {}

  size_t size() const { return tokens_.size(); }
  // Past either end there are empty tokens.
  Token operator[](size_t at) const { return at < size() ? tokens_[at] : Token{.end = at + 1}; }

  bool IsSeparator(size_t at) const {
    return (*this)[at].text == ":" && (*this)[at + 1].text == ":";
  }

  void AddWords(size_t begin, size_t end, Names& words) const {
    for (size_t at = begin; at < end; ++at) {
      if ((*this)[at].is_word()) words.emplace((*this)[at].text);
    }
  }

 private:
  std::vector<Token> tokens_;
};

bool StartsPath(const Tokens& tokens, size_t at) {
  if (tokens[at - 1].text == "use" || tokens[at - 1].text == "crate") return true;
  if (tokens.IsSeparator(at - 2) && tokens[at - 3].text == "use") return true;
  return tokens.IsSeparator(at + 1);
}

// The index after the rest of a path, with any group of them that it ends in.
size_t EndOfPath(const Tokens& tokens, size_t at) {
  while (tokens.IsSeparator(at) && (tokens[at + 2].is_word() || tokens[at + 2].text == "{"))
    at = tokens[at + 2].end;
  return at;
}

// `at` is after `pub`.
void AddNamesOfItem(const Tokens& tokens, size_t at, Names& names) {
  if (tokens[at].text == "use") return tokens.AddWords(at + 2, EndOfPath(tokens, at + 2), names);
  while (tokens[at].is_word() && tokens[at + 1].is_word()) ++at;
  tokens.AddWords(at, at + 1, names);
}

}  // namespace

std::map<std::string, Mentions, std::less<>> MentionsIn(std::string_view source) {
  const Tokens tokens(source);
  std::map<std::string, Mentions, std::less<>> found;
  for (size_t at = 0, covered = 0; at < tokens.size(); ++at) {
    if (at < covered || !tokens[at].is_word() || !StartsPath(tokens, at)) continue;
    Mentions& mentions = found[std::string(tokens[at].text)];
    mentions.lines.push_back(tokens[at].line);
    covered = EndOfPath(tokens, at + 1);
    tokens.AddWords(at + 1, covered, mentions.named);
  }
  return found;
}

std::map<std::string, Names> NamesByFeature(std::string_view source) {
  const Tokens tokens(source);
  std::map<std::string, Names> found;
  std::set<std::string> features;  // Those of the attributes just before.
  for (size_t at = 0; at < tokens.size();) {
    if (tokens[at].text == "#" && tokens[at + 1].text == "[") {
      const bool is_condition = tokens[at + 2].text == "cfg";
      for (const size_t end = tokens[at + 1].end; at < end; ++at) {
        const std::string_view quoted = tokens[at + 2].text;
        if (is_condition && tokens[at].text == "feature" && quoted.starts_with('"'))
          features.emplace(quoted.substr(1, quoted.size() - 2));
      }
      continue;
    }
    for (const std::string& feature : features) {
      if (tokens[at].text == "pub") AddNamesOfItem(tokens, at + 1, found[feature]);
    }
    features.clear();
    ++at;
  }
  return found;
}

}  // namespace perfkit::rust
