// Events by name, with estimated cycles as one more.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "base/text/json_writer.h"
#include "perfkit/model/costs.h"

namespace perfkit::costs {

// A profile's events, followed by kCyclesEvent if it can be estimated from them.
class Events {
 public:
  explicit Events(const std::vector<std::string>& of_profile);

  const std::vector<std::string>& names() const { return names_; }

  // `costs` follows the profile's events, and `event` is an index into names().
  uint64_t Count(const Costs& costs, size_t event) const {
    return event < costs.size() ? costs[event] : *Cycles(costs);
  }

  std::optional<uint64_t> Cycles(const Costs& costs) const;

  // Adds every event of `costs` to `sums`, which follows names().
  void Add(Costs& sums, const Costs& costs) const;

 private:
  std::vector<std::string> names_;
  std::vector<std::pair<size_t, uint64_t>> cycle_weights_;
};

// An empty name means the first.
absl::StatusOr<size_t> FindEvent(const std::vector<std::string>& events, std::string_view name);

// False for the times of system calls, which Callgrind measures instead of simulating.
bool IsRepeatable(std::string_view event);

// "Ir (instructions)", or the name alone for an unknown event.
std::string EventLabel(std::string_view event);

bool IsAllZero(const Costs& costs);

// An object from event to count.
void WriteCosts(JsonWriter& json, const std::vector<std::string>& events, const Costs& costs);

}  // namespace perfkit::costs
