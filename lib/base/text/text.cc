#include "base/text/text.h"

#include <algorithm>
#include <array>

#include "absl/strings/ascii.h"
#include "absl/strings/str_join.h"
#include "perfkit/base/quantity.h"

namespace perfkit {

std::string Counted(uint64_t count, std::string_view noun) {
  return Cat(FormatCount(count), " ", noun, count == 1 ? "" : "s");
}

std::string SomeOf(std::span<const std::string> names) {
  const size_t shown = std::min<size_t>(names.size(), 3);
  return Cat(absl::StrJoin(names.first(shown), ", "),
             shown < names.size() ? Cat(" and ", FormatCount(names.size() - shown), " more") : "");
}

std::string Fixed(double value, int decimals) {
  std::array<char, 400> digits{};  // The largest double has 309 before the point.
  char* end = std::to_chars(digits.data(), digits.data() + digits.size(), value,
                            std::chars_format::fixed, decimals)
                  .ptr;
  return {digits.data(), end};
}

std::string_view Trimmed(std::string_view text) {
  return ToStd(absl::StripAsciiWhitespace(ToAbsl(text)));
}

std::string_view WithoutByteOrderMark(std::string_view text) {
  constexpr std::string_view kMark = "\xEF\xBB\xBF";
  return text.starts_with(kMark) ? text.substr(kMark.size()) : text;
}

std::string Lowercase(std::string_view text) { return absl::AsciiStrToLower(ToAbsl(text)); }

std::string Capitalized(std::string_view text) {
  return Cat(absl::AsciiStrToUpper(ToAbsl(text.substr(0, 1))), text.substr(text.empty() ? 0 : 1));
}

}  // namespace perfkit
