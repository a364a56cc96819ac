#include "base/compression/codec.h"

#define ZLIB_CONST
#include <lzma.h>
#include <zlib.h>
#include <zstd.h>
#include <zstd_errors.h>

#include <algorithm>
#include <limits>

#include "base/status.h"

namespace perfkit {
namespace {

absl::Status OutOfMemory() { return MachineFault(absl::ResourceExhaustedError("out of memory")); }

// The data is sound, so this is no damage to recover from.
absl::Status AsksTooMuch(std::string_view format) {
  return absl::ResourceExhaustedError(
      Cat("the ", format, " data needs too much memory; unpack it first"));
}

// zlib's and liblzma's streams name their fields alike.
template <typename Stream, typename Call>
auto Advance(Stream& stream, std::string_view& input, std::span<char>& output, const Call& call) {
  using Count = decltype(stream.avail_in);
  const auto offered =
      static_cast<Count>(std::min<size_t>(input.size(), std::numeric_limits<Count>::max()));
  stream.next_in = reinterpret_cast<const uint8_t*>(input.data());
  stream.avail_in = offered;
  stream.next_out = reinterpret_cast<uint8_t*>(output.data());
  stream.avail_out = static_cast<Count>(output.size());
  const auto result = call();
  input.remove_prefix(offered - stream.avail_in);
  output = output.last(stream.avail_out);
  return result;
}

class Gzip final : public Codec {
 public:
  explicit Gzip(Direction direction) : compress_(direction == Direction::kCompress) {}
  ~Gzip() override { compress_ ? deflateEnd(&stream_) : inflateEnd(&stream_); }

  bool Start() {
    constexpr int kGzipWindow = MAX_WBITS + 16;
    constexpr int kLevel = 3;  // The last of the quick levels: traces are large.
    return Z_OK == (compress_ ? deflateInit2(&stream_, kLevel, Z_DEFLATED, kGzipWindow, 8, 0)
                              : inflateInit2(&stream_, kGzipWindow));
  }

  absl::StatusOr<bool> Step(std::string_view& input, std::span<char>& output, bool last) override {
    if (ended_ && !compress_) {
      // Tape and tar tools pad a stream with zeros.
      input.remove_prefix(std::min(input.find_first_not_of('\0'), input.size()));
      if (input.empty()) return true;
      inflateReset(&stream_);
    }
    const int result = Advance(stream_, input, output, [&] {
      return compress_ ? deflate(&stream_, last ? Z_FINISH : Z_NO_FLUSH)
                       : inflate(&stream_, Z_NO_FLUSH);
    });
    ended_ = result == Z_STREAM_END;
    if (ended_ || result == Z_OK || result == Z_BUF_ERROR) return ended_;
    if (result == Z_MEM_ERROR) return OutOfMemory();
    return DataLoss("the gzip data is damaged: ",
                    stream_.msg != nullptr ? stream_.msg : zError(result));
  }

 private:
  bool compress_;
  bool ended_ = false;
  z_stream stream_{};
};

class Xz final : public Codec {
 public:
  explicit Xz(Direction direction) : compress_(direction == Direction::kCompress) {}
  ~Xz() override { lzma_end(&stream_); }

  bool Start() {
    constexpr uint64_t kMemoryLimit = uint64_t{1} << 30;  // `xz -9` needs 65 MiB.
    return LZMA_OK == (compress_
                           ? lzma_easy_encoder(&stream_, LZMA_PRESET_DEFAULT, LZMA_CHECK_CRC64)
                           : lzma_stream_decoder(&stream_, kMemoryLimit, LZMA_CONCATENATED));
  }

  absl::StatusOr<bool> Step(std::string_view& input, std::span<char>& output, bool last) override {
    const lzma_ret result = Advance(
        stream_, input, output, [&] { return lzma_code(&stream_, last ? LZMA_FINISH : LZMA_RUN); });
    if (result == LZMA_STREAM_END) return true;
    if (result == LZMA_OK || result == LZMA_BUF_ERROR) return false;
    if (result == LZMA_MEM_ERROR) return OutOfMemory();
    if (result == LZMA_MEMLIMIT_ERROR) return AsksTooMuch("xz");
    return DataLoss("the xz data is damaged");
  }

 private:
  bool compress_;
  lzma_stream stream_{};
};

class Zstd final : public Codec {
 public:
  explicit Zstd(Direction direction)
      : encoder_(direction == Direction::kCompress ? ZSTD_createCCtx() : nullptr),
        decoder_(direction == Direction::kDecompress ? ZSTD_createDCtx() : nullptr) {}

  ~Zstd() override {
    ZSTD_freeCCtx(encoder_);
    ZSTD_freeDCtx(decoder_);
  }

  bool Start() {
    if (encoder_ != nullptr) ZSTD_CCtx_setParameter(encoder_, ZSTD_c_checksumFlag, 1);
    return encoder_ != nullptr || decoder_ != nullptr;
  }

  absl::StatusOr<bool> Step(std::string_view& input, std::span<char>& output, bool last) override {
    ZSTD_inBuffer in{.src = input.data(), .size = input.size(), .pos = 0};
    ZSTD_outBuffer out{.dst = output.data(), .size = output.size(), .pos = 0};
    const size_t pending =
        encoder_ != nullptr
            ? ZSTD_compressStream2(encoder_, &out, &in, last ? ZSTD_e_end : ZSTD_e_continue)
            : ZSTD_decompressStream(decoder_, &out, &in);
    input.remove_prefix(in.pos);
    output = output.subspan(out.pos);
    switch (ZSTD_getErrorCode(pending)) {
      case ZSTD_error_no_error: return pending == 0;
      case ZSTD_error_memory_allocation: return OutOfMemory();
      case ZSTD_error_frameParameter_windowTooLarge: return AsksTooMuch("zstd");
      default: return DataLoss("cannot read the zstd data: ", ZSTD_getErrorName(pending));
    }
  }

 private:
  ZSTD_CCtx* encoder_;
  ZSTD_DCtx* decoder_;
};

template <typename Implementation>
absl::StatusOr<std::unique_ptr<Codec>> Started(Direction direction) {
  auto codec = std::make_unique<Implementation>(direction);
  if (!codec->Start()) return OutOfMemory();
  return codec;
}

}  // namespace

absl::StatusOr<std::unique_ptr<Codec>> NewGzipCodec(Direction direction) {
  return Started<Gzip>(direction);
}

absl::StatusOr<std::unique_ptr<Codec>> NewXzCodec(Direction direction) {
  return Started<Xz>(direction);
}

absl::StatusOr<std::unique_ptr<Codec>> NewZstdCodec(Direction direction) {
  return Started<Zstd>(direction);
}

}  // namespace perfkit
