// How a comparison and a pipeline both show what went stale.
#pragma once

#include <cstddef>

#include "base/text/json_writer.h"
#include "perfkit/pgo/inspect.h"

namespace perfkit::pgo {

// These have the first `top` functions, or all for 0.
Table StaleTable(const Staleness& stale, size_t top);
void WriteFunctions(JsonWriter& json, const Staleness& stale, size_t top);

}  // namespace perfkit::pgo
