#include "parsers/measureme/string_index.h"

#include <algorithm>

#include "base/buffer.h"
#include "base/status.h"

namespace perfkit::measureme {

absl::StatusOr<StringIndex> StringIndex::Read(const Source& stream, Layout layout,
                                              const Monitor& monitor) {
  StringIndex index;
  if (stream.size() < kHeaderBytes) return index;
  const size_t entry_bytes = layout.index_entry_bytes();
  const uint64_t entry_count = (stream.size() - kHeaderBytes) / entry_bytes;
  const uint64_t end = kHeaderBytes + (entry_count * entry_bytes);

  // Room that is reserved and never touched costs nothing.
  const uint64_t dense_limit = std::min((4 * entry_count) + 4096, kMetadataId);
  index.dense_.reserve(dense_limit);
  index.addresses_.reserve(entry_count + 1);

  Buffer buffer(size_t{64} << 10);
  uint64_t address = 0;
  uint32_t slot = kNoSlot;
  for (uint64_t offset = kHeaderBytes; offset < end; offset += buffer.size()) {
    RETURN_IF_ERROR(monitor.Check());
    ASSIGN_OR_RETURN(const std::string_view block, stream.Read(offset, buffer.UpTo(end - offset)));
    for (const char* entry = block.data(); entry != block.data() + block.size();
         entry += entry_bytes) {
      const uint64_t id = layout.LoadId(entry);
      if (const uint64_t next = layout.LoadId(entry + layout.id_bytes());
          next != address || slot == kNoSlot) {
        address = next;
        index.addresses_.push_back(next);
        ++slot;
      }
      if (id >= index.dense_.size()) [[unlikely]] {
        if (id >= dense_limit) {
          index.sparse_.push_back({.id = id, .slot = slot});
          continue;
        }
        index.dense_.resize(std::min(id + 1024, dense_limit), kNoSlot);
      }
      index.dense_[id] = slot;
    }
  }
  std::ranges::stable_sort(index.sparse_, {}, &Entry::id);
  return index;
}

uint32_t StringIndex::SlotOf(uint64_t virtual_id) const {
  if (virtual_id < dense_.size()) return dense_[virtual_id];
  const auto after = std::ranges::upper_bound(sparse_, virtual_id, {}, &Entry::id);
  return after != sparse_.begin() && (after - 1)->id == virtual_id ? (after - 1)->slot : kNoSlot;
}

std::optional<uint64_t> StringIndex::AddressOf(uint64_t id) const {
  if (id >= kFirstAddressId) return id - kFirstAddressId;
  const uint32_t slot = id == kInvalidId ? kNoSlot : SlotOf(id);
  return slot == kNoSlot ? std::nullopt : std::optional(addresses_[slot]);
}

}  // namespace perfkit::measureme
