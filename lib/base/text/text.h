// Joining and trimming text. Debian's absl::string_view is not std::string_view and upstream's is,
// so every crossing between the two goes through ToAbsl and ToStd.
#pragma once

#include <charconv>
#include <concepts>
#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "absl/strings/str_cat.h"
#include "absl/strings/string_view.h"

namespace perfkit {

inline absl::string_view ToAbsl(std::string_view text) { return {text.data(), text.size()}; }
inline std::string_view ToStd(absl::string_view text) { return {text.data(), text.size()}; }

template <typename Part>
decltype(auto) ToStrCatPiece(const Part& part) {
  if constexpr (std::same_as<Part, std::string_view>) {
    return ToAbsl(part);
  } else if constexpr (std::same_as<Part, std::filesystem::path>) {
    return part.native();
  } else {
    return part;  // NOLINT(bugprone-return-const-ref-from-parameter): Cat's caller owns it.
  }
}

// absl::StrCat that also takes std::string_view and paths.
template <typename... Parts>
std::string Cat(const Parts&... parts) {
  return absl::StrCat(ToStrCatPiece(parts)...);
}

// "1 file", "2,000 files".
std::string Counted(uint64_t count, std::string_view noun);

// "syn 2.0.87, quote 1.0.37, itoa 1.0.11 and 30 more"
std::string SomeOf(std::span<const std::string> names);

// `value` with a fixed number of decimals.
std::string Fixed(double value, int decimals);

std::string_view Trimmed(std::string_view text);
std::string_view WithoutByteOrderMark(std::string_view text);
std::string Lowercase(std::string_view text);
std::string Capitalized(std::string_view text);

// The whole of `text` as a number, or nothing.
template <typename Number>
std::optional<Number> ParseNumber(std::string_view text) {
  Number value{};
  const char* end = text.data() + text.size();
  const auto [stop, error] = std::from_chars(text.data(), end, value);
  if (error != std::errc() || stop != end) return std::nullopt;
  return value;
}

}  // namespace perfkit
