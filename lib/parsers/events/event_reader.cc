#include "perfkit/parsers/event_reader.h"

#include <utility>

#include "base/status.h"
#include "parsers/events/labels.h"
#include "parsers/events/records.h"

namespace perfkit {

struct EventReader::State {
  Profile profile;
  events::RecordCursor records{profile.store()};
  events::Labels labels{profile.store()};
  events::StringReader strings{profile.store(), events::StringReader::kRandomCache};
  uint64_t reads = 0;
};

EventReader::EventReader(Profile profile) : state_(new State{.profile = std::move(profile)}) {}
EventReader::EventReader(EventReader&&) noexcept = default;
EventReader& EventReader::operator=(EventReader&&) noexcept = default;
EventReader::~EventReader() = default;

absl::StatusOr<Event> EventReader::Read(uint64_t index) {
  auto& [profile, records, labels, strings, reads] = *state_;
  if (index >= profile.event_count()) {
    return InFile(profile.name(), absl::OutOfRangeError(Cat("there is no event ", index, " among ",
                                                            profile.event_count())));
  }
  // The limit on expansion is for one pass, and a reader may serve any number.
  if (++reads % profile.event_count() == 0) strings.ForgetArgumentsCost();
  ASSIGN_OR_RETURN(const events::Record record, records.Read(index));
  const events::EventName name = labels.Of(record.event_id);
  Event event{.kind = labels.texts()[labels.Of(record.kind_id).label()],
              .label = labels.texts()[name.label()],
              .thread = record.thread,
              .payload = record.payload()};
  if (name.has_arguments()) event.arguments = strings.Arguments(record.event_id);
  if (record.is_integer()) {
    event.value = record.first;
  } else {
    event.start = record.first;
    event.end = record.is_instant() ? record.first : record.second;
  }
  RETURN_IF_ERROR(labels.status());
  RETURN_IF_ERROR(strings.status());
  return event;
}

absl::Status ForEachEvent(const Profile& profile, EventOrder order,
                          const std::function<bool(const Event&)>& visit, const Monitor& monitor) {
  EventReader reader(profile);
  const uint64_t count = profile.event_count();
  for (uint64_t step = 0; step < count; ++step) {
    if (step % events::RecordCursor::kRecordsPerBlock == 0) {
      RETURN_IF_ERROR(monitor.Report("reading events", step, count));
    }
    ASSIGN_OR_RETURN(const Event event,
                     reader.Read(order == EventOrder::kForwards ? step : count - 1 - step));
    if (!visit(event)) break;
  }
  return absl::OkStatus();
}

}  // namespace perfkit
