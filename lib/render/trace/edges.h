// The starts and ends of a process's intervals, in the order that each thread went through them.
//
// Perfetto takes a slice as two events, and where times are equal their order decides the nesting.
// The walk that finds the nesting runs backwards, so its edges are spooled and then read from the
// end.
#pragma once

#include <cstdint>
#include <functional>

#include "absl/status/status.h"
#include "perfkit/base/read_options.h"
#include "render/trace/traced_profile.h"

namespace perfkit::trace {

struct Edge {
  uint64_t time = 0;
  uint64_t ticks = 0;  // The length of its interval.
  uint64_t event_id = 0;
  uint32_t kind = 0;  // A label's number.
  uint32_t thread = 0;
  bool is_start = false;
};

// `options` say where to put the spool, should it outgrow memory.
absl::Status ForEachEdge(TracedProfile& process, uint64_t minimum_ticks, const ReadOptions& options,
                         const Monitor& monitor,
                         const std::function<absl::Status(const Edge&)>& visit);

}  // namespace perfkit::trace
