#include "parsers/rust/mentions.h"

#include <algorithm>
#include <optional>
#include <vector>

#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "base/text/text.h"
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

// The index of the `use` or `crate` that a path's first word follows, if it does.
std::optional<size_t> ImportAt(const Tokens& tokens, size_t at) {
  const size_t before = at - (tokens.IsSeparator(at - 2) ? 3 : 1);
  const bool is_import = tokens[before].text == "use" ||
                         (tokens[before].text == "crate" && tokens[before - 1].text == "extern");
  return is_import ? std::optional(before) : std::nullopt;
}

// The index after the rest of a path, with any group of them that it ends in.
size_t EndOfPath(const Tokens& tokens, size_t at) {
  while (tokens.IsSeparator(at) && (tokens[at + 2].is_word() || tokens[at + 2].text == "{"))
    at = tokens[at + 2].end;
  return at;
}

void AddNamesOfItem(const Tokens& tokens, size_t at, Names& names) {
  const bool is_public = tokens[at].text == "pub";
  if (is_public && tokens[at + 1].text == "use") {
    tokens.AddWords(at + 3, EndOfPath(tokens, at + 3), names);
    return;
  }
  const size_t first = at;
  while (tokens[at].is_word() && tokens[at + 1].is_word()) ++at;
  if (at > first && (is_public || tokens[at - 1].text == "fn")) tokens.AddWords(at, at + 1, names);
}

// Notes the names that an import brings in, and returns the index after it.
size_t ReadImport(const Tokens& tokens, size_t keyword, size_t at, Mentions& mentions,
                  std::map<std::string_view, Mentions*>& imported) {
  const bool is_macro_use =
      tokens[keyword].text == "crate" && tokens[keyword - 3].text == "macro_use";
  mentions.has_uncounted |=
      is_macro_use || tokens[keyword - 1].text == "pub" || tokens[keyword - 1].text == ")";
  for (const size_t first = at; at < tokens.size() && tokens[at].text != ";"; ++at) {
    const std::string_view next = tokens[at + 1].text;
    mentions.has_uncounted |= tokens[at].text == "*";
    const bool is_last = next == "," || next == "}" || next == ";";
    if (tokens[at].is_word() && is_last && at > first && tokens[at].text != "self" &&
        tokens[at].text != "_")
      imported[tokens[at].text] = &mentions;
  }
  return at;
}

}  // namespace

FileMentions MentionsIn(std::string_view source) {
  const Tokens tokens(source);
  FileMentions found;
  std::map<std::string_view, Mentions*> imported;
  for (size_t at = 0, covered = 0; at < tokens.size(); at = std::max(at + 1, covered)) {
    const Token token = tokens[at];
    const std::optional<size_t> keyword = ImportAt(tokens, at);
    if (!token.is_word() || token.text == "use") continue;
    if (tokens[at - 1].text == ".") {
      found.methods.emplace(token.text);
      continue;
    }
    const auto known = keyword ? imported.end() : imported.find(token.text);
    if (known == imported.end() && !keyword && !tokens.IsSeparator(at + 1)) continue;
    Mentions& mentions =
        known != imported.end() ? *known->second : found.crates[std::string(token.text)];
    if (mentions.count++ == 0) mentions.first_line = token.line;
    covered =
        keyword ? ReadImport(tokens, *keyword, at, mentions, imported) : EndOfPath(tokens, at + 1);
    tokens.AddWords(at + 1, covered, mentions.named);
  }
  return found;
}

std::string DocumentationOf(std::string_view source) {
  std::string text;
  for (const absl::string_view each : absl::StrSplit(ToAbsl(source), '\n')) {
    const std::string_view line = Trimmed(ToStd(each));
    // Only a line with a path can matter, and a quote in the prose would hide what follows it.
    if ((line.starts_with("///") || line.starts_with("//!")) &&
        line.find("::") != std::string_view::npos)
      text += absl::StrReplaceAll(ToAbsl(line.substr(3)), {{"\"", " "}, {"'", " "}});
    text += ";\n";
  }
  return text;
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
    for (const std::string& feature : features) AddNamesOfItem(tokens, at, found[feature]);
    features.clear();
    ++at;
  }
  return found;
}

}  // namespace perfkit::rust
