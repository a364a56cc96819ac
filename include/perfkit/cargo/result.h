// A recording as a Result.
#pragma once

#include "perfkit/analysis/result.h"

namespace perfkit {

struct Recording;

// "facts" and "profiles".
Result ToResult(const Kept<Recording>& recording);

}  // namespace perfkit
