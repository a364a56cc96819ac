#include "render/trace/traced_profile.h"

#include <algorithm>
#include <functional>
#include <queue>
#include <utility>
#include <vector>

#include "analysis/dialects/dialect.h"
#include "analysis/events/walk.h"

namespace perfkit::trace {
namespace {

struct IntervalCounter {
  struct State {};

  State Enter(const Interval& /*interval*/, const State& /*parent*/) {
    ++count;
    return {};
  }
  void Leave(const State& /*state*/, uint64_t /*self*/) {}

  uint64_t count = 0;
};

// Each thread takes the lane that has been free for longest, or else a new one.
std::map<uint32_t, uint32_t> ShareLanes(std::vector<ThreadSpan> threads) {
  std::ranges::sort(threads, {},
                    [](const ThreadSpan& span) { return std::pair(span.start, span.thread); });
  using EndAndLane = std::pair<uint64_t, uint32_t>;
  std::priority_queue<EndAndLane, std::vector<EndAndLane>, std::greater<>> lanes;
  std::map<uint32_t, uint32_t> lane_of_thread;
  for (const ThreadSpan& thread : threads) {
    auto lane = static_cast<uint32_t>(lanes.size());
    if (!lanes.empty() && lanes.top().first < thread.start) {
      lane = lanes.top().second;
      lanes.pop();
    }
    lanes.emplace(thread.end, lane);
    lane_of_thread[thread.thread] = lane;
  }
  return lane_of_thread;
}

}  // namespace

absl::StatusOr<TracedProfile> TracedProfile::Survey(const Profile& profile, bool collapse_threads,
                                                    const Monitor& monitor) {
  TracedProfile process{.profile = profile,
                        .labels = std::make_unique<events::Labels>(profile.store()),
                        .is_time = profile.unit().is_time(),
                        .shares_lanes = collapse_threads};
  if (const std::optional<Metadata>& metadata = profile.metadata()) {
    process.origin = process.is_time ? metadata->start_time : 0;
    process.pid = metadata->process_id;
  }

  IntervalCounter counter;
  ASSIGN_OR_RETURN(Timeline timeline,
                   WalkNesting(profile.store(), *process.labels, counter, monitor));
  ExcuseUnknownLabels(profile, *process.labels, timeline);
  process.interval_count = counter.count;
  process.unknown = timeline.unknown;
  process.diagnostics = std::move(timeline.diagnostics);
  if (collapse_threads) {
    process.lane_of_thread = ShareLanes(std::move(timeline.threads));
  } else {
    for (const ThreadSpan& span : timeline.threads)
      process.lane_of_thread[span.thread] = span.thread;
  }
  return process;
}

std::string TracedProfile::UnitWarning(std::string_view shown) const {
  return Cat(profile.unit().name, ", not time: ", shown, " stands for a count of 1");
}

}  // namespace perfkit::trace
