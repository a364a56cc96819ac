// Hashes from libcrypto. Results are raw bytes.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "absl/status/statusor.h"
#include "perfkit/base/monitor.h"
#include "storage/network/byte_range.h"

namespace perfkit::storage {

enum class Hash : uint8_t { kSha256, kMd5 };

absl::StatusOr<std::string> Digest(Hash hash, const ByteRange& range, const Monitor& monitor);
absl::StatusOr<std::string> HmacSha256(std::string_view key, std::string_view text);

}  // namespace perfkit::storage
