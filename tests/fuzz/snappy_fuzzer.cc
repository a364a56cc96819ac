// Snappy framing, against a plain reading of its specification.

#include <snappy.h>

#include <algorithm>
#include <optional>

#include "base/compression/snappy_framing.h"
#include "base/io/little_endian.h"
#include "fuzz/checks.h"

namespace perfkit::fuzz {
namespace {

using snappy_framing::kIdentifier;

// What `stream` holds, or nothing if it is damaged. Mends its checksums on the way, since no
// mutation would get one right.
std::optional<std::string> MendAndUnpack(std::string& stream) {
  std::string whole;
  for (size_t at = 0; at < stream.size();) {
    if (stream.size() - at < 4) return std::nullopt;
    const auto type = static_cast<uint8_t>(stream[at]);
    const size_t size = 4 + (LoadLittleEndian<uint32_t>(&stream[at]) >> 8);
    const std::string chunk = stream.substr(at, size);
    if (chunk.size() < size || (type == 0xFF && chunk != kIdentifier)) return std::nullopt;
    if (type < 0x80) {
      if (type > 1 || size < 8) return std::nullopt;
      const std::string block = chunk.substr(8);
      std::string plain = block;
      if (type == 0 && !(snappy::IsValidCompressedBuffer(block.data(), block.size()) &&
                         snappy::Uncompress(block.data(), block.size(), &plain))) {
        return std::nullopt;
      }
      if (plain.size() > 65'536) return std::nullopt;
      StoreLittleEndian(&stream[at + 4], snappy_framing::Checksum(plain));
      whole += plain;
    }
    at += size;
  }
  return whole;
}

absl::StatusOr<std::string> Unpack(std::string_view packed, bool recover) {
  const auto input = Decompress(BorrowBytes(packed), {.recover = recover, .limits = kSmallLimits});
  return input.ok() ? ReadAll(*input->source) : input.status();
}

// From the end to the start, in pieces that straddle the chunks.
void CheckReadsAtAnyOffset(std::string_view stream, std::string_view expected) {
  const SharedSource source = Must(Decompress(BorrowBytes(stream))).source;
  std::string scratch(std::min(expected.size(), (expected.size() / 9) + 2), '\0');
  for (size_t end = expected.size(); end > 0 && end >= scratch.size(); end -= scratch.size()) {
    const size_t start = end - scratch.size();
    Require(Must(source->Read(start, scratch)) == expected.substr(start, scratch.size()));
  }
}

void CheckRoundTrip(std::string_view plain) {
  StringSink packed;
  const auto compressor = Must(Compressor::Create(Compression::kSnappy, packed));
  Must(compressor->Write(plain));
  Must(compressor->Finish());
  Require(Must(Unpack(packed.bytes(), /*recover=*/false)) == plain);
}

}  // namespace

void TestOneInput(std::string_view input) {
  CheckRoundTrip(input);
  // As it is, which takes in wrong checksums and the other compressions.
  Accepted(Unpack(input, /*recover=*/false).status());
  const absl::StatusOr<std::string> recovered = Unpack(input, /*recover=*/true);
  if (!absl::IsResourceExhausted(recovered.status())) Must(recovered.status());
  if (!input.starts_with(kIdentifier)) return;

  std::string stream(input);
  const std::optional<std::string> expected = MendAndUnpack(stream);
  const absl::StatusOr<std::string> plain = Unpack(stream, /*recover=*/false);
  if (absl::IsResourceExhausted(plain.status())) return;
  Require(Accepted(plain.status()) == expected.has_value(), plain.status().ToString());
  if (!expected) return;
  Require(*plain == *expected);
  CheckReadsAtAnyOffset(stream, *expected);
}

}  // namespace perfkit::fuzz
