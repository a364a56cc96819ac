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
#include <toml++/toml.h>

namespace perfkit {
namespace {

// toml++ recurses once for each part of a dotted key, and sets no limit on them.
constexpr ptrdiff_t kMostDots = 5'000;
constexpr int kDeepest = 32;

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
  if (std::ranges::count(text, '.') > kMostDots) {
    return InFile(source.name(), absl::ResourceExhaustedError(Cat(
                                     "a TOML file may hold ", kMostDots, " full stops at most")));
  }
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
