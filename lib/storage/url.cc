#include "storage/url.h"

#include <algorithm>
#include <charconv>

#include "absl/strings/ascii.h"
#include "base/status.h"

namespace perfkit::storage {
namespace {

constexpr std::string_view kSeparator = "://";

bool IsLetterDigitOr(std::string_view others, char byte) {
  return absl::ascii_isalnum(byte) || others.find(byte) != std::string_view::npos;
}

bool StartsWithEscape(std::string_view text) {
  return text.size() >= 3 && text[0] == '%' && absl::ascii_isxdigit(text[1]) &&
         absl::ascii_isxdigit(text[2]);
}

// A percent sign in `kept` stands for those that start an escape.
std::string Encode(std::string_view text, std::string_view kept) {
  constexpr std::string_view kDigits = "0123456789ABCDEF";
  std::string encoded;
  for (; !text.empty(); text.remove_prefix(1)) {
    const auto byte = static_cast<unsigned char>(text.front());
    if (IsLetterDigitOr(kept, text.front()) && (byte != '%' || StartsWithEscape(text))) {
      encoded += text.front();
    } else {
      encoded += {'%', kDigits[byte >> 4], kDigits[byte & 15]};
    }
  }
  return encoded;
}

std::string EncodeAsPasted(std::string_view text) { return Encode(text, "-._~/?:@!$&'()*+,;=%"); }

// Removes and returns what follows the first `mark`, the mark included.
std::string_view TakeFrom(char mark, std::string_view& text) {
  const std::string_view tail = text.substr(std::min(text.find(mark), text.size()));
  text.remove_suffix(tail.size());
  return tail;
}

bool IsHostAndPort(std::string_view host) {
  const size_t colon = host.find(':', host.starts_with('[') ? host.find(']') : 0);
  return !host.empty() && colon != 0 && ConsistsOf(host, "-._:[]") &&
         (colon == std::string_view::npos || ParseNumber<uint16_t>(host.substr(colon + 1)));
}

}  // namespace

bool ConsistsOf(std::string_view text, std::string_view others) {
  return std::ranges::all_of(text, [&](char byte) { return IsLetterDigitOr(others, byte); });
}

std::string SchemeOf(std::string_view location) {
  const size_t end = location.find(kSeparator);
  if (end == std::string_view::npos) return {};
  const std::string_view scheme = location.substr(0, end);
  return ConsistsOf(scheme, "+") ? Lowercase(scheme) : "";
}

std::string_view AfterScheme(std::string_view location) {
  const std::string scheme = SchemeOf(location);
  return scheme.empty() ? std::string_view() : location.substr(scheme.size() + kSeparator.size());
}

absl::StatusOr<WebUrl> WebUrl::Parse(std::string_view text) {
  // The messages do not quote the text, since a password in a malformed URL could be anywhere.
  WebUrl url{.scheme = SchemeOf(text)};
  if (url.scheme != "http" && url.scheme != "https") {
    return InvalidArgument("the URL must start with http:// or https://");
  }
  text = AfterScheme(text);
  TakeFrom('#', text);
  if (const auto query = TakeFrom('?', text); !query.empty()) {
    url.query = EncodeAsPasted(query.substr(1));
  }
  url.path = EncodeAsPasted(TakeFrom('/', text));
  if (const size_t at = text.rfind('@'); at != std::string_view::npos) {
    url.user = Encode(text.substr(0, at), "-._~:%");
    text.remove_prefix(at + 1);
  }
  if (!IsHostAndPort(text)) return InvalidArgument("the URL has no valid host and port");
  url.host = Lowercase(text);
  return url;
}

std::string WebUrl::ToString() const {
  return Cat(scheme, kSeparator, user, user.empty() ? "" : "@", host, path,
             query.empty() ? "" : "?", query);
}

std::string WebUrl::Redacted() const { return Cat(scheme, kSeparator, host, path); }

std::string EncodeComponent(std::string_view text) { return Encode(text, "-._~"); }

std::string EncodePath(std::string_view text) { return Encode(text, "-._~/"); }

std::string PercentDecoded(std::string_view text) {
  std::string decoded;
  while (!text.empty()) {
    const bool is_escape = StartsWithEscape(text);
    auto byte = static_cast<unsigned char>(text.front());
    if (is_escape) std::from_chars(text.data() + 1, text.data() + 3, byte, 16);
    decoded += static_cast<char>(byte);
    text.remove_prefix(is_escape ? 3 : 1);
  }
  return decoded;
}

}  // namespace perfkit::storage
