// How every comparison shows its gates.
#pragma once

#include <span>

#include "base/text/json_writer.h"
#include "perfkit/analysis/gate.h"
#include "perfkit/base/document.h"

namespace perfkit {

// The keys "verdict" and "gates".
void WriteGateFields(JsonWriter& json, std::span<const GateResult> gates);

// A line for each gate whose verdict is `least` or worse.
Document::Facts DescribeGates(std::span<const GateResult> gates, GateVerdict least);

}  // namespace perfkit
