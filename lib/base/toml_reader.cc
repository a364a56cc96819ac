#include "base/toml_reader.h"

#include <algorithm>

#include "base/reading.h"
#include "base/status.h"

// Some malformed text trips toml++'s assertions on the way to a proper error. With NDEBUG they turn
// into promises to the optimizer, which is worse.
#undef NDEBUG
#define TOML_ASSERT(condition) static_cast<void>(0)
#define TOML_HEADER_ONLY 1
#define TOML_EXCEPTIONS 0
#define TOML_ENABLE_FORMATTERS 0
#define TOML_MAX_NESTED_VALUES 32
#include <toml++/toml.h>

namespace perfkit {
namespace {

constexpr int kDeepest = TOML_MAX_NESTED_VALUES;

// The length of the comment, string or other character that `text` starts with.
size_t TokenLength(std::string_view text) {
  const char quote = text.front();
  if (quote == '#') return std::min(text.find('\n'), text.size());
  if (quote != '"' && quote != '\'') return 1;
  const std::string fence(text.starts_with(std::string(3, quote)) ? 3 : 1, quote);
  size_t at = fence.size();
  while (at < text.size() && !text.substr(at).starts_with(fence)) {
    at += quote == '"' && text[at] == '\\' ? 2 : 1;
  }
  // A long string may end in quotes of its own.
  return std::min(fence.size() == 1 ? at + 1 : text.find_first_not_of(quote, at), text.size());
}

// toml++ recurses once for each part of a dotted key, and sets no limit on them.
absl::Status CheckDottedKeys(std::string_view text, std::string_view file) {
  int parts = 1;
  for (size_t at = 0; at < text.size(); at += TokenLength(text.substr(at))) {
    if (text[at] == '\n' || text[at] == '=' || text[at] == ',') parts = 1;
    if (text[at] != '.' || ++parts <= kDeepest) continue;
    return AtLine(file, std::ranges::count(text.substr(0, at), '\n') + 1,
                  DataLoss("a key may have ", kDeepest, " parts at most"));
  }
  return absl::OkStatus();
}

TomlValue Convert(const toml::node& node, int depth) {
  using Kind = TomlValue::Kind;
  TomlValue value{.kind = Kind::kOther, .line = std::max<uint64_t>(1, node.source().begin.line)};
  if (const auto* string = node.as_string()) {
    value.kind = Kind::kString;
    value.text = string->get();
  } else if (const auto* integer = node.as_integer()) {
    value.kind = Kind::kInteger;
    value.text = Cat(integer->get());
  } else if (const auto* boolean = node.as_boolean()) {
    value.kind = Kind::kBoolean;
    value.text = boolean->get() ? "true" : "false";
  } else if (node.is_array() && depth < kDeepest) {
    value.kind = Kind::kArray;
    for (const toml::node& item : *node.as_array()) value.items.push_back(Convert(item, depth + 1));
  } else if (node.is_table() && depth < kDeepest) {
    value.kind = Kind::kTable;
    for (const auto& [key, item] : *node.as_table()) {
      value.items.emplace_back(Convert(item, depth + 1)).name = key.str();
    }
  }
  return value;
}

// The start of a line, which shows the key that an error is about.
std::string_view Excerpt(std::string_view text, uint64_t line) {
  constexpr size_t kLongest = 60;
  for (; line > 1 && text.find('\n') != std::string_view::npos; --line) {
    text.remove_prefix(text.find('\n') + 1);
  }
  return Trimmed(text.substr(0, text.find('\n'))).substr(0, kLongest);
}

}  // namespace

absl::StatusOr<TomlValue> TomlValue::Parse(const Source& source, const Limits& limits) {
  ASSIGN_OR_RETURN(const std::string text, ReadText(source, limits));
  RETURN_IF_ERROR(CheckDottedKeys(text, source.name()));
  const toml::parse_result parsed = toml::parse(text);
  if (parsed.failed()) {
    const uint64_t line = parsed.error().source().begin.line;
    return AtLine(
        source.name(), line,
        DataLoss("'", Excerpt(text, line), "' is not TOML: ", parsed.error().description()));
  }
  return Convert(parsed.table(), 0);
}

const TomlValue* TomlValue::Find(std::string_view key) const {
  const auto found = std::ranges::find(items, key, &TomlValue::name);
  return kind == Kind::kTable && found != items.end() ? &*found : nullptr;
}

}  // namespace perfkit
