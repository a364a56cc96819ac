#include "parsers/events/string_index.h"

#include <algorithm>

#include "base/status.h"
#include "base/threads/read_ahead.h"

namespace perfkit::events {

absl::StatusOr<StringIndex> StringIndex::Read(const Source& stream, Layout layout,
                                              const ReadOptions& options) {
  StringIndex index;
  if (stream.size() < kHeaderBytes) return index;
  const size_t entry_bytes = layout.index_entry_bytes();
  const uint64_t entry_count = (stream.size() - kHeaderBytes) / entry_bytes;

  // Room that is reserved and never touched costs nothing.
  const uint64_t dense_limit = std::min((4 * entry_count) + 4096, kMetadataId);
  index.dense_.reserve(dense_limit);
  index.addresses_.reserve(entry_count + 1);

  const BlockScan scan{.offset = kHeaderBytes,
                       .record_count = entry_count,
                       .record_bytes = entry_bytes,
                       .threads = options.threads};
  const auto add = [&](std::string_view entries, uint64_t /*first*/) {
    index.AddEntries(entries, layout, dense_limit);
    return absl::OkStatus();
  };
  RETURN_IF_ERROR(ScanBlocks(stream, scan, options.monitor.Silent(), add));
  std::ranges::stable_sort(index.sparse_, {}, &Entry::id);
  return index;
}

void StringIndex::AddEntries(std::string_view entries, Layout layout, uint64_t dense_limit) {
  uint64_t address = addresses_.back();
  auto slot = static_cast<uint32_t>(addresses_.size() - 1);
  for (; !entries.empty(); entries.remove_prefix(layout.index_entry_bytes())) {
    const uint64_t id = layout.LoadId(entries.data());
    if (const uint64_t next = layout.LoadId(entries.data() + layout.id_bytes());
        next != address || slot == kNoSlot) {
      address = next;
      addresses_.push_back(next);
      ++slot;
    }
    if (id >= dense_.size()) [[unlikely]] {
      if (id >= dense_limit) {
        sparse_.push_back({.id = id, .slot = slot});
        continue;
      }
      dense_.resize(std::min(id + 1024, dense_limit), kNoSlot);
    }
    dense_[id] = slot;
  }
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

}  // namespace perfkit::events
