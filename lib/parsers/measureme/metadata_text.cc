#include "parsers/measureme/metadata_text.h"

#include <charconv>

#include "base/status.h"
#include "base/text/escape.h"
#include "base/text/json_reader.h"
#include "base/text/utf8.h"
#include "model/metadata_json.h"

namespace perfkit::measureme {
namespace {

// Takes "\u{e9}" from the front of `text`, if it is there.
std::optional<char32_t> TakeRustUnicodeEscape(std::string_view& text) {
  constexpr std::string_view kOpening = "\\u{";
  if (!text.starts_with(kOpening)) return std::nullopt;
  uint32_t character = 0;
  const char* end = text.data() + text.size();
  const auto [stop, error] = std::from_chars(text.data() + kOpening.size(), end, character, 16);
  if (error != std::errc() || stop == end || *stop != '}') return std::nullopt;
  text = {stop + 1, end};
  return character;
}

std::string ToJson(std::string_view text) {
  std::string json;
  while (!text.empty()) {
    if (const std::optional<char32_t> character = TakeRustUnicodeEscape(text)) {
      std::string plain;
      std::string quoted;
      AppendCharacter(plain, *character);
      AppendJsonString(quoted, plain);
      json.append(quoted, 1, quoted.size() - 2);
      continue;
    }
    // A backslash takes the next byte with it, so that the second of a pair starts no escape.
    const std::string_view piece = text.substr(0, text.front() == '\\' ? 2 : 1);
    json += piece == "\\'" ? "'" : piece;
    text.remove_prefix(piece.size());
  }
  return json;
}

}  // namespace

absl::StatusOr<Metadata> ParseMetadata(std::string_view text) {
  ASSIGN_OR_RETURN(const JsonValue json, JsonValue::Parse(ToJson(text), "the metadata"));
  Metadata metadata = ReadMetadata(json);
  RETURN_IF_ERROR(json.status());
  return metadata;
}

}  // namespace perfkit::measureme
