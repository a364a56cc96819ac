// Tells Callgrind's and Cachegrind's files from others, by how they start.
#pragma once

#include "perfkit/base/source.h"

namespace perfkit::callgrind {

// `source` must be unpacked already.
bool StartsAsOutput(const Source& source);

}  // namespace perfkit::callgrind
