#include "fuzz/checks.h"

#include <cstdint>
#include <cstdlib>
#include <iostream>

#include "base/text/json_reader.h"
#include "base/text/utf8.h"

namespace perfkit::fuzz {

void Require(bool holds, std::string_view detail, Place place) {
  if (holds) return;
  std::cerr << place.file_name() << ':' << place.line() << ": a check failed: " << detail << '\n';
  std::abort();
}

void Must(const absl::Status& status, Place place) {
  if (!status.ok()) Require(false, status.ToString(), place);
}

bool Accepted(const absl::Status& status, Place place) {
  const bool blames_input = absl::IsDataLoss(status) || absl::IsResourceExhausted(status) ||
                            absl::IsFailedPrecondition(status);
  if (!blames_input || status.message().empty()) Must(status, place);
  return status.ok();
}

std::string WrittenText(const Writer& write, Place place) {
  StringSink sink;
  Must(write(sink), place);
  Require(IsValidUtf8(sink.bytes()), sink.bytes(), place);
  return sink.Take();
}

std::string WrittenJson(const Writer& write, Place place) {
  std::string text = WrittenText(write, place);
  Must(JsonValue::Parse(text, "the output").status(), place);
  return text;
}

}  // namespace perfkit::fuzz

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  perfkit::fuzz::TestOneInput({reinterpret_cast<const char*>(data), size});
  return 0;
}
