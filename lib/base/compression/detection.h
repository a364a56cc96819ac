// Knowing a compression by its leading bytes.
#pragma once

#include <cstddef>
#include <string_view>

#include "perfkit/base/compression.h"

namespace perfkit {

// How many bytes CompressionOfBytes needs.
inline constexpr size_t kCompressionMagicBytes = 10;

Compression CompressionOfBytes(std::string_view head);

}  // namespace perfkit
