#include "analysis/dialects/clang/names.h"

#include <cxxabi.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <memory>

#include "absl/strings/ascii.h"
#include "absl/strings/str_split.h"
#include "base/text/text.h"

namespace perfkit::clang {
namespace {

constexpr size_t kNone = std::string_view::npos;

bool IsInWord(char byte) {
  return absl::ascii_isalnum(static_cast<unsigned char>(byte)) || byte == '_' || byte < 0;
}

// The front end leaves these out, and symbols have them.
bool IsInlineNamespace(std::string_view word) {
  constexpr auto kStarts = std::to_array<std::string_view>(
      {"__cxx11", "__cxx1998", "__1", "__ndk1", "_V2", "lts_20", "debian", "json_abi_"});
  return std::ranges::any_of(kStarts, [&](auto start) { return word.starts_with(start); });
}

// Through the bracket that closes the one that `text` starts with.
size_t BracketedLength(std::string_view text) {
  int angles = 0;
  int others = 0;
  for (size_t at = 0; at < text.size(); ++at) {
    const char byte = text[at];
    if (byte == '(' || byte == '[' || byte == '{') ++others;
    if (byte == ')' || byte == ']' || byte == '}') --others;
    if (others == 0 && byte == '<') ++angles;
    if (others == 0 && byte == '>' && text[at - 1] != '-') --angles;
    if (angles <= 0 && others <= 0) return at + 1;
  }
  return text.size();
}

// Of what follows "operator".
size_t OperatorLength(std::string_view text) {
  if (text.starts_with("()")) return 2;
  if (text.starts_with(' ') || text.starts_with('"'))
    return std::min(text.find_first_of("(<"), text.size());
  if (text.starts_with("<=>") || text.starts_with("<<=")) return 3;
  // In "operator<<int>", the second bracket opens the arguments.
  if (text.starts_with("<<")) return text.size() > 2 && IsInWord(text[2]) ? 1 : 2;
  if (text.starts_with("<=")) return 2;
  if (text.starts_with('<')) return 1;
  return std::min(text.find_first_not_of("+-*/%^&|~!=>,[]"), text.size());
}

class NameReader {
 public:
  explicit NameReader(std::string_view name) : name_(name) {}

  std::optional<NamedItem> Read() && {
    while (at_ < name_.size() && ReadPart(name_.substr(at_))) {
    }
    if (item_.family.ends_with("::")) item_.family.resize(item_.family.size() - 2);
    return item_.family.empty() ? std::nullopt : std::optional(std::move(item_));
  }

 private:
  void Keep(size_t length) {
    item_.family += name_.substr(at_, length);
    at_ += length;
  }

  // False once the name is over.
  bool ReadPart(std::string_view rest) {
    constexpr std::string_view kAnonymous = "(anonymous namespace)";
    if (IsInWord(rest[0])) {
      ReadWord(rest);
    } else if (rest.starts_with(kAnonymous)) {
      Keep(kAnonymous.size());
    } else if (rest[0] == '<' || rest[0] == '[') {
      at_ += BracketedLength(rest);
      if (rest[0] == '<') item_.instance = name_.substr(start_, at_ - start_);
    } else if (rest[0] == ' ' || (rest.starts_with("(*") && item_.family.empty())) {
      // That was the return type, or such words as "thunk to".
      start_ = at_ += rest[0] == ' ' ? 1 : 2;
      item_ = {};
    } else if (rest[0] == '(' || rest[0] == '{' || rest[0] == '$') {
      return false;
    } else {
      Keep(1);
    }
    return true;
  }

  void ReadWord(std::string_view rest) {
    const std::string_view word(rest.begin(), std::ranges::find_if_not(rest, IsInWord));
    const std::string_view after = rest.substr(word.size());
    if (word == "operator") {
      Keep(word.size() + OperatorLength(after));
      at_ += name_.substr(at_).starts_with(" <") ? 1 : 0;
    } else if (word == "decltype" && after.starts_with(" (")) {
      at_ += word.size() + 1 + BracketedLength(after.substr(1));
    } else if (after.starts_with("::") && !item_.family.empty() && IsInlineNamespace(word)) {
      at_ += word.size() + 2;
    } else {
      Keep(word.size());
    }
  }

  std::string_view name_;
  size_t start_ = 0;
  size_t at_ = 0;
  NamedItem item_;
};

std::optional<std::string> ByTheLibrary(const std::string& symbol) {
  const std::unique_ptr<char, decltype(&std::free)> name(
      abi::__cxa_demangle(symbol.c_str(), nullptr, nullptr, nullptr), std::free);
  return name ? std::optional<std::string>(name.get()) : std::nullopt;
}

// The library knows neither clang's newer manglings of template arguments nor symbols of over a
// kilobyte. But the name stands before its last arguments, so the longest start that reads will do.
std::optional<std::string> UpToArguments(std::string_view symbol) {
  constexpr size_t kLongest = 1000;
  for (size_t at = std::min(symbol.size(), kLongest); (at = symbol.rfind('I', at - 1)) != kNone;) {
    for (const char* ending : {"IiE", "IiEE"}) {
      if (auto name = ByTheLibrary(Cat(symbol.substr(0, at), ending))) return name;
    }
  }
  return std::nullopt;
}

// "?size@Table@shop@@..." is shop::Table::size. Template arguments end what can be read this way.
std::string FromMicrosofts(std::string_view symbol) {
  const bool is_special = symbol.starts_with("??") && !symbol.starts_with("??$");
  const std::string_view scopes = symbol.substr(0, symbol.find("@@"));
  std::string name;
  for (const absl::string_view part : absl::StrSplit(ToAbsl(scopes.substr(1)), '@')) {
    const bool is_template = ToStd(part).starts_with("?$");
    name = Cat(is_template ? part.substr(2) : part, is_template ? "<>" : "",
               name.empty() ? "" : "::", name);
    if (is_template) break;
  }
  return is_special ? std::string(symbol) : name;
}

}  // namespace

std::optional<NamedItem> ItemNamed(std::string_view name) {
  const bool is_objective_c = name.starts_with("-[") || name.starts_with("+[");
  if (is_objective_c || name.starts_with('?')) return NamedItem{std::string(name)};
  return NameReader(name).Read();
}

std::string Demangled(std::string_view symbol) {
  if (symbol.starts_with('\1')) symbol.remove_prefix(1);
  if (symbol.starts_with('?')) return FromMicrosofts(symbol);
  if (symbol.starts_with("__Z")) symbol.remove_prefix(1);
  if (!symbol.starts_with("_Z")) return std::string(symbol);
  symbol = symbol.substr(0, symbol.find('.'));  // The optimizer's copies have suffixes.
  std::optional<std::string> name = ByTheLibrary(std::string(symbol));
  if (!name) name = UpToArguments(symbol);
  return name.value_or(std::string(symbol));
}

}  // namespace perfkit::clang
