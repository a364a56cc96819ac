// The `diagnostics` key that every JSON result carries.
#pragma once

#include "base/text/json_writer.h"
#include "perfkit/model/diagnostic.h"

namespace perfkit {

inline void WriteDiagnosticsField(JsonWriter& json, const Diagnostics& diagnostics) {
  json.Key("diagnostics").Objects(diagnostics, [&](const Diagnostic& diagnostic) {
    json.Field("code", diagnostic.code);
    json.Field("message", diagnostic.message);
  });
}

}  // namespace perfkit
