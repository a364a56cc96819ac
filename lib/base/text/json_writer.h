// Streams compact JSON, without building it in memory first.
#pragma once

#include <concepts>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

#include "base/io/buffered_writer.h"

namespace perfkit {

//   json.Object([&] {
//     json.Field("count", 3);
//     json.Key("names").Array(names, [&](const auto& name) { json.Value(name); });
//   });
//   return json.Finish();
class JsonWriter {
 public:
  explicit JsonWriter(Sink& sink) : out_(sink) {}

  template <std::invocable Body>
  void Object(const Body& write_fields) {
    Enclose('{', write_fields, '}');
  }

  template <std::invocable Body>
  void Array(const Body& write_items) {
    Enclose('[', write_items, ']');
  }

  template <typename Items, typename Body>
  void Array(const Items& items, const Body& write_item) {
    Array([&] {
      for (const auto& item : items) write_item(item);
    });
  }

  template <typename Items>
  void Values(const Items& items) {
    Array(items, [&](const auto& item) { Value(item); });
  }

  // An array with one object per item.
  template <typename Items, typename Body>
  void Objects(const Items& items, const Body& write_fields) {
    Array(items, [&](const auto& item) { Object([&] { write_fields(item); }); });
  }

  JsonWriter& Key(std::string_view key);

  template <typename T>
  void Field(std::string_view key, const T& value) {
    Key(key).Value(value);
  }

  void Value(std::string_view text);
  void Value(double number);  // Null unless finite.
  void Value(std::nullopt_t /*nothing*/) { Raw("null"); }

  template <std::integral Integer>
  void Value(Integer number) {
    if constexpr (std::same_as<Integer, bool>) {
      Raw(number ? "true" : "false");
    } else {
      Separate();
      out_.AppendNumber(number);
    }
  }

  template <typename T>
  void Value(const std::optional<T>& value) {
    value ? Value(*value) : Value(std::nullopt);
  }

  // A figure that may be a count. A whole one has no exponent, so that readers take it as one.
  void Figure(std::optional<double> number);

  // A value that is JSON already.
  void Raw(std::string_view json);

  const absl::Status& status() const { return out_.status(); }

  // Ends the line and flushes.
  absl::Status Finish();

 private:
  template <typename Body>
  void Enclose(char open, const Body& body, char close) {
    Separate();
    out_.Append(open);
    needs_comma_ = false;
    body();
    out_.Append(close);
    needs_comma_ = true;
  }

  void Separate() {
    if (needs_comma_) out_.Append(',');
    needs_comma_ = true;
  }

  BufferedWriter out_;
  bool needs_comma_ = false;
  std::string quoted_;
};

}  // namespace perfkit
