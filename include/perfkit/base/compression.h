// Snappy framing, gzip, xz and zstd, in both directions.
#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>

#include "absl/status/statusor.h"
#include "perfkit/base/read_options.h"
#include "perfkit/base/sink.h"
#include "perfkit/base/source.h"

namespace perfkit {

enum class Compression : uint8_t { kNone, kSnappy, kGzip, kXz, kZstd };

// For output: ".sz", ".gz", ".xz" and ".zst" in any letter case; otherwise kNone.
Compression CompressionForName(const std::filesystem::path& path);

struct Decompressed {
  SharedSource source;
  Compression compression = Compression::kNone;
  // Under `recover`, why `source` ends early. Otherwise OK.
  absl::Status damage;
};

// Recognises the compression by the leading bytes, and passes plain input through. Snappy chunks
// are unpacked, and their checksums verified, as they are read; the others are unpacked now.
absl::StatusOr<Decompressed> Decompress(SharedSource source, const ReadOptions& options = {});

// Compresses what is written to it into another sink.
class Compressor : public Sink {
 public:
  // `output` must outlive the compressor. kNone passes bytes through.
  static absl::StatusOr<std::unique_ptr<Compressor>> Create(Compression compression, Sink& output);

  // Writes the end of the stream. Call once, after the last Write.
  virtual absl::Status Finish() = 0;
};

}  // namespace perfkit
