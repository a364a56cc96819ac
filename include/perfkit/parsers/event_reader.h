// The events of a self-profile, one at a time.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>

#include "absl/status/statusor.h"
#include "perfkit/base/monitor.h"
#include "perfkit/model/event.h"
#include "perfkit/parsers/profile.h"

namespace perfkit {

// Reads events by index, in bounded memory and with no allocation per event. Neighbouring indexes
// are cheap in either direction. For one thread at a time; make one reader per thread.
class EventReader {
 public:
  // Keeps the profile open.
  explicit EventReader(Profile profile);
  EventReader(EventReader&&) noexcept;
  EventReader& operator=(EventReader&&) noexcept;
  ~EventReader();

  // The event's text is valid until the next call. kOutOfRange from event_count() up.
  absl::StatusOr<Event> Read(uint64_t index);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

// An interval is written when it ends, so going forwards children come before their parent.
enum class EventOrder : uint8_t { kForwards, kBackwards };

// Calls `visit` until it returns false or the events end. The text is valid during the call.
absl::Status ForEachEvent(const Profile& profile, EventOrder order,
                          const std::function<bool(const Event&)>& visit,
                          const Monitor& monitor = {});

}  // namespace perfkit
