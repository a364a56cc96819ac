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

void JsonWriter::Raw(std::string_view json) {
  Separate();
  out_.Append(json);
}

absl::Status JsonWriter::Finish() {
  out_.Append('\n');
  return out_.Flush();
}

}  // namespace perfkit
