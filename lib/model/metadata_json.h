// Metadata as JSON, which profiles and saved summaries spell alike.
#pragma once

#include "base/text/json_reader.h"
#include "base/text/json_writer.h"
#include "perfkit/model/metadata.h"

namespace perfkit {

void WriteMetadata(JsonWriter& json, const Metadata& metadata);

// Errors are left in `json.status()`.
Metadata ReadMetadata(const JsonValue& json);

}  // namespace perfkit
