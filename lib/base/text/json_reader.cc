#include "base/text/json_reader.h"

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>

#include "base/status.h"

namespace perfkit {
namespace {

using nlohmann::json;

const json& AsJson(const void* node) { return *static_cast<const json*>(node); }

// Drops nlohmann's own "[json.exception...] parse error at line L, column C: ".
std::string_view ReasonOf(const json::exception& error) {
  const std::string_view message = error.what();
  const size_t colon = message.find(": ");
  constexpr size_t kLongest = 200;  // The message quotes the last token, which can be huge.
  return message.substr(colon == std::string_view::npos ? 0 : colon + 2, kLongest);
}

}  // namespace

// NOLINTNEXTLINE(bugprone-exception-escape): json's destructor allocates to avoid recursion.
struct JsonValue::Document {
  json root;
  json absent;
  std::string file;
  absl::Status first_error;
};

absl::StatusOr<JsonValue> JsonValue::Parse(std::string_view text, std::string_view file) {
  auto document = std::make_shared<Document>();
  document->file = file;
  try {
    document->root = json::parse(text);
  } catch (const json::parse_error& error) {
    const auto line = std::ranges::count(text.substr(0, error.byte - 1), '\n') + 1;
    return AtLine(file, static_cast<uint64_t>(line), DataLoss("not JSON: ", ReasonOf(error)));
  } catch (const json::exception& error) {
    return InFile(file, DataLoss("not JSON: ", ReasonOf(error)));
  }
  const json* root = &document->root;
  return JsonValue(std::move(document), root, "");
}

JsonValue JsonValue::operator[](std::string_view key) const {
  const json& node = AsJson(node_);
  const json* child = &document_->absent;
  if (Expect(node.is_object(), "an object")) {
    if (const auto found = node.find(key); found != node.end()) child = &*found;
  }
  return {document_, child, Cat(path_, path_.empty() ? "" : ".", key)};
}

bool JsonValue::is_present() const { return !AsJson(node_).is_null(); }

bool JsonValue::is_number() const { return AsJson(node_).is_number(); }

std::string JsonValue::Text() const {
  const json& node = AsJson(node_);
  return Expect(node.is_string(), "a string") ? node.get<std::string>() : "";
}

uint64_t JsonValue::Unsigned() const {
  const json& node = AsJson(node_);
  return Expect(node.is_number_unsigned(), "a whole number from 0") ? node.get<uint64_t>() : 0;
}

uint64_t JsonValue::Below(uint64_t bound, std::string_view expected) const {
  const uint64_t value = Unsigned();
  return Expect(value < bound, expected) ? value : 0;
}

double JsonValue::Real() const {
  const json& node = AsJson(node_);
  return Expect(node.is_number(), "a number") ? node.get<double>() : 0;
}

bool JsonValue::Boolean() const {
  const json& node = AsJson(node_);
  return Expect(node.is_boolean(), "true or false") && node.get<bool>();
}

std::vector<JsonValue> JsonValue::Items() const {
  std::vector<JsonValue> items;
  if (!Expect(AsJson(node_).is_array(), "an array")) return items;
  for (const json& item : AsJson(node_)) {
    items.push_back({document_, &item, Cat(path_, "[", items.size(), "]")});
  }
  return items;
}

std::vector<double> JsonValue::Reals() const {
  std::vector<double> reals;
  if (!Expect(AsJson(node_).is_array(), "an array")) return reals;
  for (const json& item : AsJson(node_)) {
    Expect(item.is_number() || item.is_null(), "an array of numbers");
    reals.push_back(item.is_number() ? item.get<double>() : std::nan(""));
  }
  return reals;
}

std::vector<std::string> JsonValue::Keys() const {
  std::vector<std::string> keys;
  if (!Expect(AsJson(node_).is_object(), "an object")) return keys;
  for (const auto& field : AsJson(node_).items()) keys.push_back(field.key());
  return keys;
}

void JsonValue::Reject(std::string_view expected) const {
  if (!document_->first_error.ok()) return;
  document_->first_error = InFile(
      document_->file, DataLoss(path_.empty() ? "the document" : path_,
                                is_present() ? " must be " : " is missing; it must be ", expected));
}

absl::Status JsonValue::status() const { return document_->first_error; }

bool JsonValue::Expect(bool holds, std::string_view expected) const {
  if (!holds) Reject(expected);
  return holds;
}

}  // namespace perfkit
