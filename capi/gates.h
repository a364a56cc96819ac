// [gates], which every comparison reads in the same way.
#pragma once

#include "perfkit/analysis/gate.h"
#include "result.h"

namespace perfkit::capi {

std::vector<Gate> GatesFrom(const Settings& settings);

// Gives `result` its verdict and its table "gates". Throws if a required verdict is lacking.
Result WithGates(Result result, std::span<const GateResult> gates, const Settings& settings);

}  // namespace perfkit::capi
