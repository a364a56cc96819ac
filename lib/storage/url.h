// Taking URLs apart, and putting text into them.
#pragma once

#include <string>
#include <string_view>

#include "absl/status/statusor.h"

namespace perfkit::storage {

// Whether `text` holds only ASCII letters, digits and `others`.
bool ConsistsOf(std::string_view text, std::string_view others);

// In lower case, without "://". Empty for a path.
std::string SchemeOf(std::string_view location);
// What follows "://". Empty for a path.
std::string_view AfterScheme(std::string_view location);

// An http or https URL.
struct WebUrl {
  // Takes a URL as people paste it: spaces and other letters in it are encoded, and escapes kept.
  static absl::StatusOr<WebUrl> Parse(std::string_view text);

  std::string ToString() const;
  // For messages: without the user and the query, either of which may be a secret.
  std::string Redacted() const;

  std::string scheme;
  std::string user;   // With the password, if any.
  std::string host;   // With the port, if any.
  std::string path;   // Encoded. Empty, or starts with a slash.
  std::string query;  // Encoded, without the question mark.
};

// Every byte but letters, digits and "-._~" as %XX, which is the form that S3 signs.
std::string EncodeComponent(std::string_view text);
// The same, but slashes stay.
std::string EncodePath(std::string_view text);
// A stray percent sign stays as it is.
std::string PercentDecoded(std::string_view text);

}  // namespace perfkit::storage
