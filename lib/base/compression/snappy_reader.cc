#include <snappy.h>

#include <algorithm>
#include <cstring>
#include <mutex>
#include <utility>
#include <vector>

#include "base/compression/snappy_framing.h"
#include "base/io/buffer.h"
#include "base/io/little_endian.h"
#include "base/io/reading.h"
#include "base/status.h"

namespace perfkit::snappy_framing {
namespace {

struct Chunk {
  uint64_t framed_offset = 0;
  uint64_t plain_offset = 0;
  uint32_t body_size = 0;
  uint32_t plain_size = 0;
  bool has_data = false;  // Not so for padding and identifiers.
  bool compressed = false;
};

// Reads the chunk that `head` starts, with `available` bytes left in the stream.
absl::StatusOr<Chunk> ParseChunk(std::string_view head, uint64_t available) {
  if (head.size() < kHeaderBytes) return DataLoss("the snappy stream is cut off");
  const auto type = static_cast<uint8_t>(head.front());
  Chunk chunk{.body_size = LoadLittleEndian<uint32_t>(head.data()) >> 8,
              .compressed = type == kCompressedChunk};
  if (kHeaderBytes + chunk.body_size > available) return DataLoss("the snappy stream is cut off");
  if (type == kIdentifierChunk && !head.starts_with(kIdentifier)) {
    return DataLoss("a snappy stream identifier is damaged");
  }
  if (type >= kFirstSkippableChunk) return chunk;
  if (type > kRawChunk) return DataLoss("unknown snappy chunk type ", type + 0);
  if (chunk.body_size < kChecksumBytes) return DataLoss("a snappy chunk has no checksum");

  size_t plain_size = chunk.body_size - kChecksumBytes;
  const std::string_view block = head.substr(kHeaderBytes + kChecksumBytes, plain_size);
  const bool has_size =
      !chunk.compressed || snappy::GetUncompressedLength(block.data(), block.size(), &plain_size);
  if (!has_size || plain_size > kMostPlainBytes) return DataLoss("a snappy chunk has a bad size");
  chunk.has_data = true;
  chunk.plain_size = static_cast<uint32_t>(plain_size);
  return chunk;
}

// Fills `plain`, which has the chunk's plain size.
absl::Status Unpack(const Source& framed, const Chunk& chunk, std::span<char> plain) {
  Buffer scratch(chunk.body_size);
  ASSIGN_OR_RETURN(const std::string_view body,
                   framed.Read(chunk.framed_offset + kHeaderBytes, scratch.UpTo(chunk.body_size)));
  const std::string_view block = body.substr(kChecksumBytes);
  bool sound = true;
  if (chunk.compressed) {
    // The size is read again, since the file may have changed since it was indexed.
    size_t size = 0;
    sound = snappy::GetUncompressedLength(block.data(), block.size(), &size) &&
            size == plain.size() && snappy::RawUncompress(block.data(), block.size(), plain.data());
  } else {
    std::memcpy(plain.data(), block.data(), plain.size());
  }
  if (sound && Checksum({plain.data(), plain.size()}) == LoadLittleEndian<uint32_t>(body.data())) {
    return absl::OkStatus();
  }
  return AtOffset(framed.name(), chunk.framed_offset,
                  DataLoss("a snappy chunk is damaged: it fails its checksum"));
}

class FramedSource final : public Source {
 public:
  FramedSource(SharedSource framed, std::vector<Chunk> chunks)
      : framed_(std::move(framed)), chunks_(std::move(chunks)) {}

  const std::string& name() const override { return framed_->name(); }

  uint64_t size() const override {
    return chunks_.empty() ? 0 : chunks_.back().plain_offset + chunks_.back().plain_size;
  }

  absl::StatusOr<std::string_view> Read(uint64_t offset, std::span<char> scratch) const override {
    RETURN_IF_ERROR(CheckRange(*this, offset, scratch.size()));
    auto next = std::ranges::upper_bound(chunks_, offset, {}, &Chunk::plain_offset);
    for (std::span<char> rest = scratch; !rest.empty(); ++next) {
      const Chunk& chunk = *(next - 1);
      const size_t skip = offset - chunk.plain_offset;
      const std::span<char> piece = rest.first(std::min(rest.size(), chunk.plain_size - skip));
      const absl::Status status = piece.size() == chunk.plain_size ? Unpack(*framed_, chunk, piece)
                                                                   : CopyPart(chunk, skip, piece);
      if (!status.ok()) return absl::IsDataLoss(status) ? Recoverable(status) : status;
      rest = rest.subspan(piece.size());
      offset += piece.size();
    }
    return std::string_view(scratch.data(), scratch.size());
  }

 private:
  struct Unpacked {
    const Chunk* chunk = nullptr;
    Buffer plain;
  };

  // The rest of a chunk is usually wanted next, so the last few stay unpacked.
  absl::Status CopyPart(const Chunk& chunk, size_t skip, std::span<char> piece) const {
    Unpacked unpacked = TakeRecent(chunk);
    if (unpacked.chunk != &chunk) {
      if (unpacked.plain.size() == 0) unpacked.plain = Buffer(kMostPlainBytes);
      RETURN_IF_ERROR(Unpack(*framed_, chunk, unpacked.plain.UpTo(chunk.plain_size)));
      unpacked.chunk = &chunk;
    }
    std::memcpy(piece.data(), unpacked.plain.data() + skip, piece.size());
    const std::scoped_lock lock(mutex_);
    recent_.push_back(std::move(unpacked));
    return absl::OkStatus();
  }

  // Takes out `chunk`, or else one whose memory can be used for it.
  Unpacked TakeRecent(const Chunk& chunk) const {
    constexpr size_t kMostRecent = 8;
    const std::scoped_lock lock(mutex_);
    auto found = std::ranges::find(recent_, &chunk, &Unpacked::chunk);
    if (found == recent_.end()) {
      if (recent_.size() < kMostRecent) return {};
      found = recent_.begin();
    }
    Unpacked taken = std::move(*found);
    recent_.erase(found);
    return taken;
  }

  SharedSource framed_;
  std::vector<Chunk> chunks_;
  mutable std::mutex mutex_;
  mutable std::vector<Unpacked> recent_;  // Most recently used last.
};

// Appends data chunks until the end, or the first error.
absl::Status IndexChunks(const Source& framed, const ReadOptions& options,
                         std::vector<Chunk>& chunks) {
  constexpr size_t kHeadBytes = 16;  // Reaches past a block's length prefix.
  HeaderReader headers(framed);
  Buffer plain(kMostPlainBytes);
  uint64_t plain_size = 0;
  for (uint64_t offset = 0; offset < framed.size();) {
    RETURN_IF_ERROR(options.monitor.Check());
    ASSIGN_OR_RETURN(const std::string_view head, headers.Peek(offset, kHeadBytes));
    absl::StatusOr<Chunk> chunk = ParseChunk(head, framed.size() - offset);
    if (!chunk.ok()) return AtOffset(framed.name(), offset, chunk.status());
    chunk->framed_offset = std::exchange(offset, offset + kHeaderBytes + chunk->body_size);
    chunk->plain_offset = std::exchange(plain_size, plain_size + chunk->plain_size);
    if (const uint64_t limit = options.limits.unpacked_bytes; plain_size > limit) {
      return InFile(framed.name(), OverLimit("the unpacked size", "unpacked_bytes", limit));
    }
    if (!chunk->has_data) continue;
    // Recovery must know now where the damage starts, and no read will come to an empty chunk.
    if (options.recover || chunk->plain_size == 0) {
      RETURN_IF_ERROR(Unpack(framed, *chunk, plain.UpTo(chunk->plain_size)));
    }
    if (chunk->plain_size > 0) chunks.push_back(*chunk);
  }
  return absl::OkStatus();
}

}  // namespace

absl::StatusOr<Decompressed> Open(SharedSource framed, const ReadOptions& options) {
  std::vector<Chunk> chunks;
  const absl::Status damage = IndexChunks(*framed, options, chunks);
  if (!damage.ok() && !absl::IsDataLoss(damage)) return damage;
  return Decompressed{
      .source = std::make_shared<FramedSource>(std::move(framed), std::move(chunks)),
      .compression = Compression::kSnappy,
      .damage = damage};
}

}  // namespace perfkit::snappy_framing
