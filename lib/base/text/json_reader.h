// Reads JSON that may hold anything, without exceptions. nlohmann-json stays behind this header.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"

namespace perfkit {

// A place in a parsed document. Asking for the wrong type gives an empty value and records an
// error, so a reader takes all that it needs and then checks status() once.
class JsonValue {
 public:
  // Errors name `file`, with the line for bad syntax.
  static absl::StatusOr<JsonValue> Parse(std::string_view text, std::string_view file);

  // A missing key gives a value for which is_present() is false.
  JsonValue operator[](std::string_view key) const;

  // False for null too.
  bool is_present() const;
  bool is_number() const;

  std::string Text() const;
  uint64_t Unsigned() const;
  // A whole number under `bound`, which `expected` describes.
  uint64_t Below(uint64_t bound, std::string_view expected) const;
  double Real() const;
  bool Boolean() const;
  std::vector<JsonValue> Items() const;
  // An array of numbers, with NaN for each null. It is many times faster than Items.
  std::vector<double> Reals() const;
  std::vector<std::string> Keys() const;

  // Records that this value is not what `expected` describes.
  void Reject(std::string_view expected) const;

  // The first error anywhere in the document, such as "a.json: rows[2].label must be a string".
  absl::Status status() const;

 private:
  struct Document;

  JsonValue(std::shared_ptr<Document> document, const void* node, std::string path)
      : document_(std::move(document)), node_(node), path_(std::move(path)) {}

  bool Expect(bool holds, std::string_view expected) const;

  std::shared_ptr<Document> document_;
  const void* node_;  // A nlohmann::json inside the document.
  std::string path_;
};

// None if the array is left out.
inline std::vector<JsonValue> OptionalItems(const JsonValue& json) {
  return json.is_present() ? json.Items() : std::vector<JsonValue>();
}

}  // namespace perfkit
