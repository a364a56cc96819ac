// Snappy's framing format, which libsnappy leaves to its callers.
//
// A stream is a run of chunks: a type byte, a 24-bit length and a body. A data chunk's body is the
// masked CRC-32C of its at most 64 KiB of plain bytes, then those bytes, raw or as a snappy block.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <string_view>

#include "base/compression/crc32c.h"
#include "perfkit/base/compression.h"

namespace perfkit::snappy_framing {

inline constexpr std::string_view kIdentifier{"\xFF\x06\x00\x00sNaPpY", 10};
inline constexpr uint8_t kCompressedChunk = 0x00;
inline constexpr uint8_t kRawChunk = 0x01;
inline constexpr uint8_t kFirstSkippableChunk = 0x80;
inline constexpr uint8_t kIdentifierChunk = 0xFF;
inline constexpr size_t kHeaderBytes = 4;
inline constexpr size_t kChecksumBytes = 4;
inline constexpr size_t kMostPlainBytes = 65536;

inline uint32_t Checksum(std::string_view plain) {
  return std::rotr(Crc32c(plain), 15) + 0xA282EAD8;
}

// Indexes the chunks of `framed`, and gives a source that unpacks them on demand.
absl::StatusOr<Decompressed> Open(SharedSource framed, const ReadOptions& options);

std::unique_ptr<Compressor> NewCompressor(Sink& output);

}  // namespace perfkit::snappy_framing
