// The part of a C or C++ build's evidence that comes from its files.
#pragma once

#include "analysis/dialects/advice.h"
#include "base/text/string_pool.h"
#include "perfkit/base/monitor.h"

namespace perfkit {

// Takes header times that are by `traced`, and leaves them by the build's files. Scans those files
// unless `record` has.
absl::Status AddSourceEvidence(const StringPool& traced, const Monitor& monitor,
                               BuildEvidence& evidence, Diagnostics& diagnostics);

}  // namespace perfkit
