#include "analysis/costs/events.h"

#include <algorithm>
#include <array>
#include <limits>

#include "absl/strings/str_join.h"
#include "base/saturating.h"
#include "base/status.h"
#include "perfkit/analysis/cost_summary.h"

namespace perfkit::costs {
namespace {

struct KnownEvent {
  std::string_view name;
  std::string_view meaning;
  // An access costs 1 cycle from the first level, 5 from the last and 35 from memory.
  uint64_t cycles = 0;
};

constexpr auto kKnownEvents = std::to_array<KnownEvent>({
    {"Ir", "instructions", 1},
    {"Dr", "data reads", 1},
    {"Dw", "data writes", 1},
    {"I1mr", "L1 instruction misses", 4},
    {"D1mr", "L1 read misses", 4},
    {"D1mw", "L1 write misses", 4},
    {"ILmr", "last-level instruction misses", 30},
    {"DLmr", "last-level read misses", 30},
    {"DLmw", "last-level write misses", 30},
    {"Bc", "conditional branches"},
    {"Bcm", "conditional branches missed"},
    {"Bi", "indirect branches"},
    {"Bim", "indirect branches missed"},
    {"sysCount", "system calls"},
    {kCyclesEvent, "estimated"},
});

}  // namespace

Events::Events(const std::vector<std::string>& of_profile) : names_(of_profile) {
  if (std::ranges::find(names_, kCyclesEvent) != names_.end()) return;
  for (const KnownEvent& known : kKnownEvents) {
    if (known.cycles == 0) continue;
    const auto found = std::ranges::find(names_, known.name);
    if (found == names_.end()) {
      cycle_weights_.clear();
      return;
    }
    cycle_weights_.emplace_back(found - names_.begin(), known.cycles);
  }
  names_.emplace_back(kCyclesEvent);
}

std::optional<uint64_t> Events::Cycles(const Costs& costs) const {
  if (cycle_weights_.empty()) return std::nullopt;
  uint64_t sum = 0;
  for (const auto& [event, weight] : cycle_weights_) {
    uint64_t cycles = 0;
    if (__builtin_mul_overflow(costs[event], weight, &cycles)) {
      return std::numeric_limits<uint64_t>::max();
    }
    sum = SaturatingAdd(sum, cycles);
  }
  return sum;
}

void Events::Add(Costs& sums, const Costs& costs) const {
  sums.resize(names_.size());
  for (size_t i = 0; i < sums.size(); ++i) sums[i] = SaturatingAdd(sums[i], Count(costs, i));
}

absl::StatusOr<size_t> FindEvent(const std::vector<std::string>& events, std::string_view name) {
  if (events.empty()) return FailedPrecondition("the profile counts no event");
  if (name.empty()) return 0;
  auto found = std::ranges::find(events, name);
  if (found == events.end()) found = std::ranges::find(events, Lowercase(name), Lowercase);
  if (found != events.end()) return found - events.begin();
  return InvalidArgument("there is no event '", name, "' here; choose from ",
                         absl::StrJoin(events, ", "));
}

bool IsRepeatable(std::string_view event) { return event != "sysTime" && event != "sysCpuTime"; }

std::string EventLabel(std::string_view event) {
  const auto known = std::ranges::find(kKnownEvents, event, &KnownEvent::name);
  return known == kKnownEvents.end() ? std::string(event) : Cat(event, " (", known->meaning, ")");
}

bool IsAllZero(const Costs& costs) {
  return std::ranges::all_of(costs, [](uint64_t count) { return count == 0; });
}

void WriteCosts(JsonWriter& json, const std::vector<std::string>& events, const Costs& costs) {
  json.Object([&] {
    for (size_t i = 0; i < events.size(); ++i) json.Field(events[i], costs[i]);
  });
}

}  // namespace perfkit::costs
