#include <snappy.h>

#include <string>

#include "base/compression/snappy_framing.h"
#include "base/io/little_endian.h"
#include "base/status.h"

namespace perfkit::snappy_framing {
namespace {

class FramingCompressor final : public Compressor {
 public:
  explicit FramingCompressor(Sink& output) : output_(&output) {}

  absl::Status Write(std::string_view bytes) override {
    while (!bytes.empty()) {
      const std::string_view piece = bytes.substr(0, kMostPlainBytes - plain_.size());
      bytes.remove_prefix(piece.size());
      plain_ += piece;
      if (plain_.size() == kMostPlainBytes) RETURN_IF_ERROR(WriteChunk());
    }
    return absl::OkStatus();
  }

  absl::Status Finish() override { return WriteChunk(); }

 private:
  absl::Status WriteChunk() {
    if (!plain_.empty()) {
      snappy::Compress(plain_.data(), plain_.size(), &block_);
      // A block that saves less than an eighth is not worth unpacking.
      const bool compressed = block_.size() < plain_.size() - (plain_.size() / 8);
      const std::string& body = compressed ? block_ : plain_;
      const auto length = static_cast<uint32_t>(kChecksumBytes + body.size());
      AppendLittleEndian<uint32_t>(framed_,
                                   (length << 8) | (compressed ? kCompressedChunk : kRawChunk));
      AppendLittleEndian(framed_, Checksum(plain_));
      framed_ += body;
      plain_.clear();
    }
    absl::Status status = output_->Write(framed_);
    framed_.clear();
    return status;
  }

  Sink* output_;
  std::string plain_;
  std::string block_;
  std::string framed_{kIdentifier};
};

}  // namespace

std::unique_ptr<Compressor> NewCompressor(Sink& output) {
  return std::make_unique<FramingCompressor>(output);
}

}  // namespace perfkit::snappy_framing
