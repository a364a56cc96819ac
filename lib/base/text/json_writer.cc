#include "base/text/json_writer.h"

#include <cmath>

#include "base/text/escape.h"

namespace perfkit {

JsonWriter& JsonWriter::Key(std::string_view key) {
  Value(key);
  out_.Append(':');
  needs_comma_ = false;
  return *this;
}

void JsonWriter::Value(std::string_view text) {
  quoted_.clear();
  AppendJsonString(quoted_, text);
  Raw(quoted_);
}

void JsonWriter::Value(double number) {
  if (std::isfinite(number)) {
    Separate();
    out_.AppendNumber(number);
  } else {
    Value(std::nullopt);
  }
}

void JsonWriter::Figure(std::optional<double> number) {
  const bool is_whole = number && std::abs(*number) < 0x1p63 && *number == std::trunc(*number);
  is_whole ? Value(static_cast<int64_t>(*number)) : Value(number);
}

void JsonWriter::Raw(std::string_view json) {
  Separate();
  out_.Append(json);
}

absl::Status JsonWriter::Finish() {
  out_.Append('\n');
  return out_.Flush();
}

}  // namespace perfkit
