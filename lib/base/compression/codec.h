// One streaming interface over zlib, liblzma and libzstd.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string_view>

#include "absl/status/statusor.h"

namespace perfkit {

enum class Direction : uint8_t { kCompress, kDecompress };

class Codec {
 public:
  Codec() = default;
  Codec(const Codec&) = delete;
  Codec& operator=(const Codec&) = delete;
  virtual ~Codec() = default;

  // Moves bytes from the front of `input` to the front of `output`, and advances both. `last` says
  // that no input follows this. Returns whether the data so far make up whole streams.
  virtual absl::StatusOr<bool> Step(std::string_view& input, std::span<char>& output,
                                    bool last) = 0;
};

// Decompression reads streams that were joined end to end.
absl::StatusOr<std::unique_ptr<Codec>> NewGzipCodec(Direction direction);
absl::StatusOr<std::unique_ptr<Codec>> NewXzCodec(Direction direction);
absl::StatusOr<std::unique_ptr<Codec>> NewZstdCodec(Direction direction);

}  // namespace perfkit
