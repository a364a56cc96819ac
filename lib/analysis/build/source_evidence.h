// The part of a C or C++ build's evidence that comes from its files.
#pragma once

#include "analysis/dialects/advice.h"
#include "base/text/string_pool.h"
#include "perfkit/base/read_options.h"

namespace perfkit {

// Takes header times that are by `traced`, and leaves them by the build's files. Scans those files
// unless `record` has.
absl::Status AddSourceEvidence(const StringPool& traced, const ReadOptions& options,
                               BuildEvidence& evidence, Diagnostics& diagnostics);

}  // namespace perfkit
