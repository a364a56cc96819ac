#include "base/text/escape.h"

#include <algorithm>

#include "absl/strings/ascii.h"
#include "absl/strings/str_replace.h"
#include "base/text/text.h"
#include "base/text/utf8.h"

namespace perfkit {
namespace {

bool IsControl(char32_t character) {
  return character < 0x20 || (character >= 0x7F && character <= 0x9F);
}

const char* ShortEscape(char32_t character) {
  switch (character) {
    case '\n': return "\\n";
    case '\r': return "\\r";
    case '\t': return "\\t";
    default: return nullptr;
  }
}

bool IsAlphanumeric(char byte) { return absl::ascii_isalnum(static_cast<unsigned char>(byte)); }

bool NeedsJsonEscape(std::string_view text) {
  unsigned char found = 0;  // No early exit, so that the loop vectorises.
  for (const char byte : text) {
    found |= static_cast<unsigned char>(static_cast<signed char>(byte) < 0x20) |
             static_cast<unsigned char>(byte == '"') | static_cast<unsigned char>(byte == '\\');
  }
  return found != 0;
}

void AppendJsonEscaped(std::string& out, std::string_view text) {
  while (!text.empty()) {
    const char32_t character = TakeCharacter(text);
    if (const char* escape = ShortEscape(character)) {
      out += escape;
    } else if (character < 0x20) {
      out += Cat("\\u", absl::Hex(uint32_t{character}, absl::kZeroPad4));
    } else {
      if (character == '"' || character == '\\') out += '\\';
      AppendCharacter(out, character);
    }
  }
}

}  // namespace

void AppendJsonString(std::string& out, std::string_view text) {
  out += '"';
  if (NeedsJsonEscape(text)) {
    AppendJsonEscaped(out, text);
  } else {
    out += text;
  }
  out += '"';
}

std::string JsonForScript(std::string_view json) {
  return absl::StrReplaceAll(ToAbsl(json), {{"<", "\\u003c"},
                                            {">", "\\u003e"},
                                            {"&", "\\u0026"},
                                            {"\xEF\xBF\xBE", "\\ufffe"},
                                            {"\xEF\xBF\xBF", "\\uffff"}});
}

std::string EscapeMarkup(std::string_view text) {
  std::string out;
  while (!text.empty()) {
    switch (const char32_t character = TakeCharacter(text)) {
      case '<': out += "&lt;"; break;
      case '>': out += "&gt;"; break;
      case '&': out += "&amp;"; break;
      case '"': out += "&quot;"; break;
      case '\'': out += "&#39;"; break;
      case '\t':
      case '\n':
      case '\r': out += Cat("&#", uint32_t{character}, ";"); break;
      default: {
        const bool banned_in_xml = character < 0x20 || character == 0xFFFE || character == 0xFFFF;
        AppendCharacter(out, banned_in_xml ? kReplacementCharacter : character);
      }
    }
  }
  return out;
}

std::string EscapeMarkdown(std::string_view text) {
  constexpr std::string_view kSpecial = "\\`*_[]<>|~&#@$";
  const std::string line = Printable(text);
  std::string out;
  for (size_t i = 0; i < line.size(); ++i) {
    const bool inside_word = i > 0 && IsAlphanumeric(line[i - 1]) && IsAlphanumeric(line[i + 1]);
    const bool harmless = line[i] == '_' && inside_word;
    if (!harmless && kSpecial.find(line[i]) != std::string_view::npos) out += '\\';
    out += line[i];
  }
  return out;
}

std::string CsvCell(std::string_view text) {
  std::string cell = ToValidUtf8(text);
  if (cell.find_first_of("=+-@\t\r") == 0) cell.insert(0, "'");
  if (cell.find_first_of(",\"\r\n") == std::string::npos) return cell;
  return Cat("\"", absl::StrReplaceAll(cell, {{"\"", "\"\""}}), "\"");
}

std::string Printable(std::string_view text) {
  std::string out;
  while (!text.empty()) {
    const char32_t character = TakeCharacter(text);
    if (!IsControl(character)) {
      AppendCharacter(out, character);
    } else if (const char* escape = ShortEscape(character)) {
      out += escape;
    } else {
      out += Cat("\\x", absl::Hex(uint32_t{character}, absl::kZeroPad2));
    }
  }
  return out;
}

std::string ShellWord(std::string_view text) {
  const auto is_plain = [](char byte) {
    return IsAlphanumeric(byte) || std::string_view("%+,-./:=@_").find(byte) != std::string::npos;
  };
  if (!text.empty() && std::ranges::all_of(text, is_plain)) return std::string(text);
  return Cat("'", absl::StrReplaceAll(ToAbsl(text), {{"'", "'\\''"}}), "'");
}

}  // namespace perfkit
