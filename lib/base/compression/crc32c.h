// CRC-32C (Castagnoli), which Abseil gained only after the release that Debian 12 ships.
#pragma once

#include <cstdint>
#include <string_view>

namespace perfkit {

// Uses the processor's own instruction where there is one.
uint32_t Crc32c(std::string_view bytes);

// The same value from tables alone.
uint32_t PortableCrc32c(std::string_view bytes);

}  // namespace perfkit
