// Numbers a profile's labels and kinds, so that analyses work on integers instead of text.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/status/status.h"
#include "base/text/string_pool.h"
#include "parsers/events/store.h"
#include "parsers/events/string_reader.h"

namespace perfkit::events {

// What an event id resolves to.
class EventName {
 public:
  EventName() = default;
  EventName(uint32_t label, bool has_arguments) : bits_((label << 1) | (has_arguments ? 1 : 0)) {}

  uint32_t label() const { return bits_ >> 1; }
  bool has_arguments() const { return (bits_ & 1) != 0; }

 private:
  uint32_t bits_ = 0;
};

// Equal text gets equal numbers, dense from 0. Each distinct label is expanded once. Errors stick,
// as in StringReader. For one thread.
class Labels {
 public:
  static constexpr uint32_t kUnknown = 0;
  static constexpr uint32_t kInvalid = 1;

  // `store` must outlive this.
  explicit Labels(const Store& store);

  // For an event's id, or its kind's.
  EventName Of(uint64_t id) {
    if (id < name_of_dense_id_.size()) return name_of_dense_id_[id];
    Recent& recent = recent_[(id * kGoldenRatio) >> (64 - kRecentBits)];
    if (recent.id != id) [[unlikely]]
      recent = {.id = id, .name = Resolve(id)};
    return recent.name;
  }

  // For the event ids in a slot of the StringIndex.
  EventName OfSlot(uint32_t slot) const { return name_of_slot_[slot]; }

  // The number that events with this label have, whether or not there are any.
  uint32_t NumberOf(std::string_view label) { return pool_.Intern(label); }

  const StringPool& texts() const { return pool_; }

  absl::Status status() const { return status_.ok() ? strings_.status() : status_; }

 private:
  static constexpr uint64_t kGoldenRatio = 0x9E37'79B9'7F4A'7C15;
  static constexpr int kRecentBits = 10;

  struct Recent {
    uint64_t id = kInvalidId;
    EventName name;
  };

  EventName Resolve(uint64_t id);
  EventName ResolveAddress(uint64_t address);
  EventName Expand(uint64_t id);

  const Store* store_;
  std::vector<EventName> name_of_slot_;
  std::vector<EventName>
      name_of_dense_id_;  // Spares each event a second miss in the processor's cache.
  std::array<Recent, size_t{1} << kRecentBits> recent_;
  Recent last_shared_;
  StringReader strings_;
  StringPool pool_;
  absl::flat_hash_map<uint64_t, EventName> expanded_;
  uint64_t expanded_bytes_ = 0;
  absl::Status status_;
};

}  // namespace perfkit::events
