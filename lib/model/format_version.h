// The `format_version` key that leads every JSON object which perfkit prints or stores.
#pragma once

#include <cstdint>
#include <string_view>

#include "base/status.h"
#include "base/text/json_reader.h"
#include "base/text/json_writer.h"

namespace perfkit {

// Rises only when older readers would misread a file. Added keys leave it alone.
inline constexpr uint64_t kFormatVersion = 1;

inline void WriteFormatVersionField(JsonWriter& json) {
  json.Field("format_version", kFormatVersion);
}

// Refuses a later format. measureme's results have no version, and pass.
inline absl::Status CheckFormatVersion(const JsonValue& json, std::string_view file) {
  const JsonValue version = json["format_version"];
  if (!version.is_present() || version.Unsigned() <= kFormatVersion) return absl::OkStatus();
  return InFile(
      file, FailedPrecondition("this file has format version ", version.Unsigned(), ", and up to ",
                               kFormatVersion, " can be read; use a newer perfkit"));
}

}  // namespace perfkit
