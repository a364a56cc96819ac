// Tells the files that ReadCallgrind takes from others, by how they start.
#pragma once

#include <cstdint>

#include "absl/status/statusor.h"
#include "perfkit/base/source.h"

namespace perfkit::callgrind {

enum class Content : uint8_t {
  kProfile,      // In Callgrind's format, of which Cachegrind's is a part.
  kSavedReport,  // As WriteCostsJson writes it.
  kOtherJson,    // Perhaps such a report, with its keys in another order.
  kOther,
};

// `source` must be unpacked already.
absl::StatusOr<Content> ContentOf(const Source& source);

}  // namespace perfkit::callgrind
