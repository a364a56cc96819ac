#include "analysis/dialects/rustc/paths.h"

#include <algorithm>

#include "absl/strings/ascii.h"

namespace perfkit::rustc {
namespace {

bool IsIdentifierByte(char byte) {
  const auto code = static_cast<unsigned char>(byte);
  return absl::ascii_isalnum(code) || byte == '_' || code >= 0x80;
}

}  // namespace

size_t FindOutsideBrackets(std::string_view text, std::string_view token) {
  int depth = 0;
  for (size_t i = 0; i < text.size(); ++i) {
    const char byte = text[i];
    if (depth == 0 && byte == token.front() && text.substr(i).starts_with(token)) return i;
    if (byte == '-' && text.substr(i).starts_with("->")) {
      ++i;
    } else if (byte == '<' || byte == '(' || byte == '[' || byte == '{') {
      ++depth;
    } else if (byte == '>' || byte == ')' || byte == ']' || byte == '}') {
      --depth;
    }
  }
  return std::string_view::npos;
}

std::vector<std::string_view> Segments(std::string_view path) {
  std::vector<std::string_view> segments;
  while (true) {
    const size_t end = FindOutsideBrackets(path, kSeparator);
    segments.push_back(path.substr(0, end));
    if (end == std::string_view::npos) return segments;
    path.remove_prefix(end + kSeparator.size());
  }
}

bool IsIdentifier(std::string_view text) {
  return !text.empty() && std::ranges::all_of(text, IsIdentifierByte);
}

bool IsCapitalised(std::string_view segment) {
  return !segment.empty() && absl::ascii_isupper(static_cast<unsigned char>(segment.front()));
}

std::string_view HomePath(std::string_view item) {
  if (!item.starts_with('<')) return item;
  const std::string_view text = item.substr(0, item.find('>'));
  for (size_t at = text.find(kSeparator); at != std::string_view::npos;
       at = text.find(kSeparator, at + 1)) {
    size_t start = at;
    while (start > 0 && IsIdentifierByte(text[start - 1])) --start;
    if (start < at) return text.substr(start, text.find_first_of(" <>,;)]", at) - start);
  }
  return {};
}

std::string_view GuessModule(std::string_view path) {
  size_t end = path.find(kSeparator);
  while (end != std::string_view::npos) {
    const size_t start = end + kSeparator.size();
    const size_t next = path.find(kSeparator, start);
    const std::string_view segment = path.substr(start, next - start);
    if (next == std::string_view::npos || !IsIdentifier(segment) || IsCapitalised(segment) ||
        segment == "_") {
      break;
    }
    end = next;
  }
  return path.substr(0, end);
}

}  // namespace perfkit::rustc
