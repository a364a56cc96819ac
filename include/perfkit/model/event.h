// One record of a self-profile.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>

namespace perfkit {

enum class EventPayload : uint8_t { kInterval, kInstant, kInteger };

// A view: whoever hands out an event says how long its text lasts. All text is valid UTF-8, and a
// name that the profile does not hold reads "<unknown>".
struct Event {
  std::string_view kind;   // "Query", "GenericActivity" and so on. The set is open.
  std::string_view label;  // "typeck"
  std::span<const std::string_view> arguments;
  uint32_t thread = 0;

  EventPayload payload = EventPayload::kInterval;
  // From the start of the run, in the counter's unit. Equal for an instant, and 0 for an integer.
  uint64_t start = 0;
  uint64_t end = 0;
  uint64_t value = 0;  // For an integer.
};

}  // namespace perfkit
