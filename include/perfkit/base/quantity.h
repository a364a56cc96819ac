// Numbers as people read and type them. Nothing here depends on the locale.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "absl/status/statusor.h"

namespace perfkit {

std::string FormatCount(uint64_t count);           // "1,234,567"
std::string FormatDuration(uint64_t nanoseconds);  // "750 ns", "1.23 ms", "95.00 s"
std::string FormatBytes(uint64_t bytes);           // "512 B", "4.15 MiB"
std::string FormatPercent(double percent);         // "12.34%"

// Reads "500", "64k", "1.5 MB" or "2GiB", in any letter case. k, M, G and T are powers of 1000,
// and Ki, Mi, Gi and Ti powers of 1024.
absl::StatusOr<uint64_t> ParseSize(std::string_view text);

}  // namespace perfkit
