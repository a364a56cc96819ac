// The body of a request: a stretch of a source, which can be read again for each attempt.
#pragma once

#include <cstdint>

#include "perfkit/base/source.h"

namespace perfkit::storage {

struct ByteRange {
  static ByteRange All(const Source& source) { return {&source, 0, source.size()}; }

  const Source* source = nullptr;  // Null for no body.
  uint64_t offset = 0;
  uint64_t size = 0;
};

}  // namespace perfkit::storage
