// From virtual string ids to addresses in the string data.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "parsers/events/layout.h"
#include "perfkit/base/source.h"

namespace perfkit::events {

// rustc's virtual ids are dense, and long runs of them share an address. Each such run is a slot,
// so that a reader can resolve it once.
class StringIndex {
 public:
  static constexpr uint32_t kNoSlot = 0;

  // Takes the whole entries of `stream`. Memory follows their number, not their ids.
  static absl::StatusOr<StringIndex> Read(const Source& stream, Layout layout,
                                          const ReadOptions& options);

  uint32_t SlotOf(uint64_t virtual_id) const;

  // For an id of either sort.
  std::optional<uint64_t> AddressOf(uint64_t id) const;

  // SlotOf for the ids from 0, as a flat table.
  std::span<const uint32_t> dense_slots() const { return dense_; }
  // Each slot's address, in the order of the file. The first is a placeholder for kNoSlot.
  std::span<const uint64_t> addresses() const { return addresses_; }

 private:
  struct Entry {
    uint64_t id;
    uint32_t slot;
  };

  void AddEntries(std::string_view entries, Layout layout, uint64_t dense_limit);

  std::vector<uint32_t> dense_;
  std::vector<Entry> sparse_;  // By id, and for one id in the order of the file.
  std::vector<uint64_t> addresses_ = {0};
};

}  // namespace perfkit::events
