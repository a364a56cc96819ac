// One profile as a trace shows it: a process with a lane per thread.
#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <string>

#include "absl/status/statusor.h"
#include "analysis/events/unknown_labels.h"
#include "parsers/events/labels.h"
#include "perfkit/base/monitor.h"
#include "perfkit/parsers/profile.h"

namespace perfkit::trace {

struct TracedProfile {
  // Walks the events once, so that a bad profile is known before any of it is written.
  static absl::StatusOr<TracedProfile> Survey(const Profile& profile, bool collapse_threads,
                                              const Monitor& monitor);

  // A tick is what `minimum_duration` and Chrome's times count: a microsecond, or else one count.
  uint64_t Ticks(uint64_t counts) const { return is_time ? counts / 1000 : counts; }

  // What to show beside the process, for a viewer that takes `shown` to be one count.
  std::string UnitWarning(std::string_view shown) const;

  Profile profile;
  std::unique_ptr<events::Labels> labels;
  bool is_time = true;
  uint64_t origin = 0;  // What to add to the profile's times.
  uint32_t pid = 0;
  bool shares_lanes = false;
  std::map<uint32_t, uint32_t> lane_of_thread;
  uint64_t interval_count = 0;
  UnknownShare unknown;
  Diagnostics diagnostics;
};

}  // namespace perfkit::trace
