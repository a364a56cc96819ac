#include "analysis/dialects/rustc/mention.h"

#include <algorithm>
#include <utility>
#include <vector>

#include "analysis/dialects/rustc/paths.h"
#include "base/text/text.h"

namespace perfkit::rustc {
namespace {

constexpr size_t kNone = std::string_view::npos;

struct ItemPath {
  std::string text;
  bool is_whole = true;  // False if the path named a part of the item, such as a closure.
};

bool IsHex(std::string_view text) { return text.find_first_not_of("0123456789abcdef") == kNone; }

// "{{impl}}[3]" and "{impl#3}" give {"{impl}", "3"}; "_[1]" and "_#1" give {"_", "1"}.
std::pair<std::string, std::string_view> SplitNumber(std::string_view segment) {
  const size_t mark = segment.find_first_of("#[");
  std::string_view number = mark == kNone ? "0" : segment.substr(mark + 1);
  number = number.substr(0, number.find_first_of("]}"));
  std::string_view word = segment.substr(0, mark);
  if (!word.starts_with('{')) return {std::string(word), number};
  word.remove_prefix(std::min(word.find_first_not_of('{'), word.size()));
  return {Cat("{", word.substr(0, word.find('}')), "}"), number};
}

// Whether `word` is a closure, a numbered field, a generic parameter or the like.
bool IsPart(std::string_view word, bool is_in_impl) {
  if (!IsIdentifier(word)) return true;
  return ParseNumber<uint32_t>(word) || (is_in_impl && word.size() == 1 && IsCapitalised(word));
}

std::optional<ItemPath> DefinitionName(std::string_view path) {
  const std::vector<std::string_view> segments = Segments(path);
  const std::string_view crate = segments.front().substr(0, segments.front().find('['));
  if (segments.size() < 2 || !IsIdentifier(crate)) return std::nullopt;

  ItemPath name{.text = std::string(crate)};
  for (size_t i = 1; i < segments.size() && name.is_whole; ++i) {
    const auto [word, number] = SplitNumber(segments[i]);
    if (word == "{impl}") {
      name.text += Cat("::{impl#", number, "}");
    } else if (word == "{extern}") {
      continue;
    } else if (IsPart(word, name.text.ends_with('}'))) {
      name.is_whole = false;
    } else {
      name.text += Cat(kSeparator, word, number == "0" ? "" : Cat("#", number));
    }
  }
  return name;
}

// The type or path without its generic arguments: "&alloc::vec::Vec" of "&alloc::vec::Vec<u8>".
std::string WithoutGenerics(std::string_view type) {
  // These have no path, and each is as good as a generic type with the rest as its arguments.
  if (type.starts_with('(')) return "(..)";
  if (type.starts_with('['))
    return FindOutsideBrackets(type.substr(1), ";") == kNone ? "[_]" : "[_; _]";
  if (type.starts_with('&')) {
    const size_t prefix = type.starts_with("&mut ") ? 5 : 1;
    const std::string_view target = type.substr(prefix);
    return Cat(type.substr(0, prefix), target.starts_with('&') ? "&_" : WithoutGenerics(target));
  }
  std::string_view path = type.substr(0, type.find_first_of("<("));
  if (path.ends_with(kSeparator)) path.remove_suffix(kSeparator.size());
  return path.empty() ? "_" : std::string(path);
}

// "<Type>", "<Type as Trait>" or "<impl Trait for Type>", without generic arguments.
std::string QualifiedSelf(std::string_view segment) {
  const bool is_impl = segment.starts_with("<impl ");
  const std::string_view inside = segment.substr(0, segment.size() - 1).substr(is_impl ? 6 : 1);
  const std::string_view link = is_impl ? " for " : " as ";
  const size_t at = FindOutsideBrackets(inside, link);
  const std::string second =
      at == kNone ? "" : Cat(link, WithoutGenerics(inside.substr(at + link.size())));
  return Cat(is_impl ? "<impl " : "<", WithoutGenerics(inside.substr(0, at)), second, ">");
}

// Drops each "[e9fb0f2c525746a1]" after a crate's name, and the old mangling's
// "::h0123456789abcdef".
std::string WithoutHashes(std::string_view symbol) {
  constexpr size_t kOldHashBytes = 16;
  symbol = symbol.substr(0, symbol.find(".llvm."));
  if (const size_t at = symbol.rfind("::h");
      at != kNone && symbol.size() - at - 3 == kOldHashBytes && IsHex(symbol.substr(at + 3))) {
    symbol = symbol.substr(0, at);
  }
  std::string text;
  for (size_t open = symbol.find('['); open != kNone; open = symbol.find('[')) {
    const size_t close = symbol.find_first_not_of("0123456789abcdef", open + 1);
    const bool is_hash = open > 0 && IsIdentifier(symbol.substr(open - 1, 1)) && close != kNone &&
                         symbol[close] == ']';
    text += symbol.substr(0, is_hash ? open : open + 1);
    symbol.remove_prefix((is_hash ? close : open) + 1);
  }
  return text.append(symbol);
}

std::optional<ItemMention> MentionOf(std::optional<ItemPath> name, std::string_view instance) {
  if (!name) return std::nullopt;
  return ItemMention{
      .item = std::move(name->text), .instance = instance, .is_whole = name->is_whole};
}

}  // namespace

std::optional<ItemMention> MentionInQuery(std::string_view argument, std::string_view own_crate) {
  if (argument.starts_with('(')) argument.remove_prefix(1);  // A tuple is about its first member.
  const bool is_instance = argument.starts_with("Instance {");
  const size_t word_end = argument.find_first_of(":( ,");
  if (word_end == kNone) return std::nullopt;

  if (argument[word_end] == ':') {
    if (argument.substr(0, word_end) != own_crate) return std::nullopt;
    return MentionOf(DefinitionName(argument.substr(0, argument.find_first_of(",)"))), "");
  }
  if (!is_instance && argument[word_end] != '(') return std::nullopt;

  // "DefId(0:63 ~ demo[e9fb]::parse)", bare or inside one wrapper such as "Item(".
  constexpr std::string_view kDefId = "DefId(";
  size_t at = is_instance ? argument.find(kDefId) : word_end + 1;
  if (argument.starts_with(kDefId)) at = 0;
  if (at == kNone || !argument.substr(at).starts_with(kDefId)) return std::nullopt;
  const std::string_view definition = argument.substr(at + kDefId.size());
  const size_t tilde = definition.find(" ~ ");
  if (tilde == kNone || !(is_instance || definition.starts_with("0:"))) return std::nullopt;

  const std::string_view path = definition.substr(tilde + 3);
  const bool is_compiled = is_instance && argument.find("/#") == kNone;  // "T/#0" is a parameter.
  return MentionOf(DefinitionName(path.substr(0, path.find(')'))),
                   is_compiled ? argument.substr(0, argument.rfind('}')) : "");
}

std::optional<FunctionUse> FunctionIn(std::string_view argument) {
  const size_t start = argument.find("DefId(");
  const size_t end = argument.find(')', start);
  const size_t open = argument.find(argument.starts_with("(Instance") ? "args: [" : ", [", end);
  const size_t close = argument.rfind(']');
  if (end == kNone || open == kNone || close < open) return std::nullopt;
  const std::string_view path = argument.substr(start, end - start);
  const std::string_view last = path.substr(path.rfind(':') + 1);
  const bool is_closure = last.starts_with("{closure") || last == "call_mut" || last == "call_once";
  const size_t first_argument = argument.find('[', open) + 1;
  FunctionUse use{.definition = path,
                  .arguments = argument.substr(first_argument, close - first_argument),
                  // Each type's drop glue is another body under the same name.
                  .body = argument.substr(start, open - start),
                  .method = is_closure ? "call" : last,
                  .is_compiled = argument.ends_with("UsedItems)")};
  std::string_view types = use.arguments;
  constexpr std::string_view kLifetime = "'{erased}";
  while (types.starts_with(kLifetime))
    types.remove_prefix(std::min(kLifetime.size() + 2, types.size()));
  use.is_generic = !types.empty();
  return use;
}

std::optional<ItemMention> MentionInLlvmPass(std::string_view argument) {
  const std::string symbol = WithoutHashes(argument);
  const std::vector<std::string_view> segments = Segments(symbol);

  ItemPath name;
  for (const std::string_view segment : segments) {
    const bool is_bracketed = segment.starts_with('<') && segment.ends_with('>');
    const std::string_view word = segment.substr(0, segment.find('<'));
    const std::string_view link = name.text.empty() ? "" : kSeparator;
    if (is_bracketed && (name.text.empty() || segment.starts_with("<impl "))) {
      name.text += Cat(link, QualifiedSelf(segment));
    } else if (IsIdentifier(word)) {
      name.text += Cat(link, word);
    } else if (!is_bracketed) {
      name.is_whole = false;
      break;
    }
  }
  if (name.text.empty()) return std::nullopt;
  return MentionOf(std::move(name), argument);
}

}  // namespace perfkit::rustc
