// Which thread worked on which codegen unit, and when, as one self-contained HTML page.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "absl/status/statusor.h"
#include "perfkit/base/monitor.h"
#include "perfkit/base/sink.h"
#include "perfkit/model/diagnostic.h"
#include "perfkit/parsers/profile.h"

namespace perfkit {

struct ScheduleOptions {
  std::string title;            // Plain text. Empty for a default.
  std::optional<Profile> base;  // Drawn on the same scale.
  // The least length of the axis: in milliseconds, or in millions of counts if the counter is not a
  // clock.
  uint64_t force_width = 0;
  Monitor monitor;
};

// kFailedPrecondition, with nothing written, if either profile has no code generation or their
// units differ. Returns what was odd about the profiles.
absl::StatusOr<Diagnostics> WriteSchedule(const Profile& profile, const ScheduleOptions& options,
                                          Sink& sink);

}  // namespace perfkit
