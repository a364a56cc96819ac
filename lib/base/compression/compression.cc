#include "perfkit/base/compression.h"

#include <string>
#include <utility>

#include "base/compression/codec.h"
#include "base/compression/detection.h"
#include "base/compression/snappy_framing.h"
#include "base/expansion.h"
#include "base/io/buffer.h"
#include "base/io/reading.h"
#include "base/io/spool.h"
#include "base/status.h"

namespace perfkit {
namespace {

using namespace std::string_view_literals;

constexpr size_t kBufferBytes = size_t{128} << 10;

absl::StatusOr<std::unique_ptr<Codec>> NewCodec(Compression compression, Direction direction) {
  if (compression == Compression::kGzip) return NewGzipCodec(direction);
  return compression == Compression::kXz ? NewXzCodec(direction) : NewZstdCodec(direction);
}

// Runs all of `input` through `codec`. With `last`, also drains it. Returns whether the stream is
// whole.
absl::StatusOr<bool> Pump(Codec& codec, std::string_view& input, bool last, Buffer& buffer,
                          Sink& sink) {
  while (true) {
    std::span<char> room = buffer.UpTo(buffer.size());
    const absl::StatusOr<bool> whole = codec.Step(input, room, last);
    const size_t produced = buffer.size() - room.size();
    if (produced > 0) RETURN_IF_ERROR(sink.Write({buffer.data(), produced}));
    if (!whole.ok()) return whole.status();
    if (input.empty() && (*whole || (last ? produced == 0 : !room.empty()))) return *whole;
  }
}

// Stops a decompression bomb long before it reaches the limit on size, or fills the disk.
class BombGuard final : public Sink {
 public:
  BombGuard(Spool& spool, const Limits& limits) : spool_(&spool), limits_(&limits) {}

  void set_packed_bytes(uint64_t count) { packed_bytes_ = count; }

  absl::Status Write(std::string_view bytes) override {
    if (IsOverExpanded(packed_bytes_, spool_->size() + bytes.size(), *limits_)) {
      return OverLimit("the ratio of unpacked to packed size", "expansion_ratio",
                       limits_->expansion_ratio);
    }
    return spool_->Write(bytes);
  }

 private:
  Spool* spool_;
  const Limits* limits_;
  uint64_t packed_bytes_ = 0;
};

absl::Status UnpackInto(Spool& spool, const Source& packed, Codec& codec,
                        const ReadOptions& options) {
  BombGuard guard(spool, options.limits);
  Buffer input_buffer(size_t{32} << 10);  // Small, since cancellation is checked between reads.
  Buffer output_buffer(kBufferBytes);
  for (uint64_t offset = 0; offset < packed.size();) {
    RETURN_IF_ERROR(options.monitor.Report("unpacking", offset, packed.size()));
    ASSIGN_OR_RETURN(std::string_view input,
                     packed.Read(offset, input_buffer.UpTo(packed.size() - offset)));
    offset += input.size();
    guard.set_packed_bytes(offset);
    const bool last = offset == packed.size();
    const absl::StatusOr<bool> whole = Pump(codec, input, last, output_buffer, guard);
    if (!whole.ok()) return AtOffset(packed.name(), offset - input.size(), whole.status());
    if (last && !*whole) {
      return AtOffset(packed.name(), offset, DataLoss("the compressed data is cut off"));
    }
  }
  return absl::OkStatus();
}

absl::StatusOr<Decompressed> Unpack(SharedSource packed, Compression compression,
                                    const ReadOptions& options) {
  if (compression == Compression::kNone) return Decompressed{.source = std::move(packed)};
  if (compression == Compression::kSnappy) return snappy_framing::Open(std::move(packed), options);

  ASSIGN_OR_RETURN(const auto codec, NewCodec(compression, Direction::kDecompress));
  Spool spool(packed->name(), options);
  const absl::Status damage = UnpackInto(spool, *packed, *codec, options);
  if (!damage.ok() && !absl::IsDataLoss(damage)) return damage;
  return Decompressed{.source = spool.Finish(), .compression = compression, .damage = damage};
}

class PassThrough final : public Compressor {
 public:
  explicit PassThrough(Sink& output) : output_(&output) {}

  absl::Status Write(std::string_view bytes) override { return output_->Write(bytes); }
  absl::Status Finish() override { return absl::OkStatus(); }

 private:
  Sink* output_;
};

class CodecCompressor final : public Compressor {
 public:
  CodecCompressor(std::unique_ptr<Codec> codec, Sink& output)
      : codec_(std::move(codec)), output_(&output) {}

  absl::Status Write(std::string_view bytes) override {
    if (bytes.empty()) return absl::OkStatus();
    return Pump(*codec_, bytes, /*last=*/false, buffer_, *output_).status();
  }

  absl::Status Finish() override {
    std::string_view nothing;
    return Pump(*codec_, nothing, /*last=*/true, buffer_, *output_).status();
  }

 private:
  std::unique_ptr<Codec> codec_;
  Sink* output_;
  Buffer buffer_{kBufferBytes};
};

}  // namespace

Compression CompressionOfBytes(std::string_view head) {
  // pzstd starts with a skippable frame.
  const bool zstd_skippable =
      head.size() >= 4 && (head[0] & 0xF0) == 0x50 && head.substr(1, 3) == "\x2A\x4D\x18";
  if (head.starts_with(snappy_framing::kIdentifier)) return Compression::kSnappy;
  if (head.starts_with("\x1F\x8B")) return Compression::kGzip;
  if (head.starts_with("\xFD\x37zXZ\0"sv)) return Compression::kXz;
  if (head.starts_with("\x28\xB5\x2F\xFD") || zstd_skippable) return Compression::kZstd;
  return Compression::kNone;
}

Compression CompressionForName(const std::filesystem::path& path) {
  const std::string extension = Lowercase(path.extension().native());
  if (extension == ".sz") return Compression::kSnappy;
  if (extension == ".gz") return Compression::kGzip;
  if (extension == ".xz") return Compression::kXz;
  if (extension == ".zst") return Compression::kZstd;
  return Compression::kNone;
}

absl::StatusOr<Decompressed> Decompress(SharedSource source, const ReadOptions& options) {
  HeaderReader header(*source);
  ASSIGN_OR_RETURN(const std::string_view head, header.Peek(0, kCompressionMagicBytes));
  const Compression compression = CompressionOfBytes(head);
  ASSIGN_OR_RETURN(Decompressed result, Unpack(std::move(source), compression, options));
  if (!result.damage.ok() && !options.recover) return Recoverable(result.damage);
  return result;
}

absl::StatusOr<std::unique_ptr<Compressor>> Compressor::Create(Compression compression,
                                                               Sink& output) {
  if (compression == Compression::kNone) return std::make_unique<PassThrough>(output);
  if (compression == Compression::kSnappy) return snappy_framing::NewCompressor(output);
  ASSIGN_OR_RETURN(auto codec, NewCodec(compression, Direction::kCompress));
  return std::make_unique<CodecCompressor>(std::move(codec), output);
}

}  // namespace perfkit
