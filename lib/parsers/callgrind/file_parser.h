// Reads one Callgrind or Cachegrind file, a line at a time.
#pragma once

#include "absl/status/status.h"
#include "parsers/callgrind/profile_builder.h"
#include "perfkit/base/read_options.h"
#include "perfkit/base/source.h"

namespace perfkit::callgrind {

// Adds the parts of the decompressed `source` to `profile`. After an error, those that were whole
// are still there; under `recover`, so is the start of the first if it was not.
absl::Status ParseFile(const Source& source, const ReadOptions& options, ProfileBuilder& profile);

}  // namespace perfkit::callgrind
