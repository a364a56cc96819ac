#include "parsers/fdata/fdata_line.h"

#include <algorithm>

#include "absl/strings/ascii.h"

namespace perfkit::fdata {
namespace {

// The length of the name at the front, in which a backslash escapes a space or a backslash.
size_t NameLength(std::string_view text) {
  for (size_t end = text.find(' '); end != std::string_view::npos; end = text.find(' ', end + 1)) {
    size_t backslashes = 0;
    while (backslashes < end && text[end - 1 - backslashes] == '\\') ++backslashes;
    if (backslashes % 2 == 0) return end;
  }
  return 0;
}

// Removes a place and the space after it. Its kind must be one of three from `first_kind`.
bool SkipPlace(std::string_view& text, char first_kind) {
  if (text.size() < 2 || text[0] < first_kind || text[0] > first_kind + 2 || text[1] != ' ') {
    return false;
  }
  text.remove_prefix(2);
  const size_t name = NameLength(text);
  if (name == 0) return false;
  text.remove_prefix(name + 1);
  const auto digits =
      static_cast<size_t>(std::ranges::find_if_not(text, absl::ascii_isxdigit) - text.begin());
  if (digits == 0 || digits > 16 || digits == text.size() || text[digits] != ' ') return false;
  text.remove_prefix(digits + 1);
  return true;
}

}  // namespace

std::optional<Line> ParseLine(std::string_view text, bool has_samples) {
  Line line{.kind = has_samples ? LineKind::kSample : LineKind::kBranch};
  if (!text.empty() && text[0] >= '3') line.kind = LineKind::kMemory;
  const char first_kind = line.kind == LineKind::kMemory ? '3' : '0';

  std::string_view rest = text;
  if (!SkipPlace(rest, first_kind)) return std::nullopt;
  if (line.kind != LineKind::kSample && !SkipPlace(rest, first_kind)) return std::nullopt;
  if (TakeCounts(rest.data(), line.kind, line.counts) != rest.data() + rest.size())
    return std::nullopt;
  line.key = text.substr(0, text.size() - rest.size());
  line.function = text.substr(2, NameLength(text.substr(2)));
  return line;
}

}  // namespace perfkit::fdata
