#include "render/trace/edges.h"

#include <algorithm>
#include <span>
#include <vector>

#include "analysis/events/walk.h"
#include "base/io/buffered_writer.h"
#include "base/io/reading.h"
#include "base/io/spool.h"

namespace perfkit::trace {
namespace {

constexpr uint64_t kEdgesPerRead = 4096;

class EdgeRecorder {
 public:
  struct State {
    Edge start;  // `is_start` is false if the interval is left out.
  };

  EdgeRecorder(TracedProfile& process, uint64_t minimum_ticks, BufferedWriter& out)
      : process_(&process), minimum_ticks_(minimum_ticks), out_(&out) {}

  State Enter(const Interval& interval, const State& /*parent*/) {
    const uint64_t ticks = process_->Ticks(interval.length());
    if (ticks < minimum_ticks_) return {};
    Record({.time = interval.end, .ticks = ticks, .thread = interval.thread});
    return {{.time = interval.start,
             .ticks = ticks,
             .event_id = interval.event_id,
             .kind = process_->labels->Of(interval.kind_id).label(),
             .thread = interval.thread,
             .is_start = true}};
  }

  void Leave(const State& state, uint64_t /*self*/) {
    if (state.start.is_start) Record(state.start);
  }

  const absl::Status& status() const { return out_->status(); }

 private:
  void Record(const Edge& edge) {
    out_->Append({reinterpret_cast<const char*>(&edge), sizeof edge});
  }

  TracedProfile* process_;
  uint64_t minimum_ticks_;
  BufferedWriter* out_;
};

}  // namespace

absl::Status ForEachEdge(TracedProfile& process, uint64_t minimum_ticks, const ReadOptions& options,
                         const Monitor& monitor,
                         const std::function<absl::Status(const Edge&)>& visit) {
  Spool spool(process.profile.name(), options);
  BufferedWriter out(spool);
  EdgeRecorder recorder(process, minimum_ticks, out);
  RETURN_IF_ERROR(
      WalkNesting(process.profile.store(), *process.labels, recorder, monitor).status());
  RETURN_IF_ERROR(out.Flush());

  const SharedSource spooled = spool.Finish();
  const uint64_t count = spooled->size() / sizeof(Edge);
  std::vector<Edge> edges;
  for (uint64_t left = count; left > 0;) {
    RETURN_IF_ERROR(monitor.Report("writing the trace", count - left, count));
    edges.resize(std::min(left, kEdgesPerRead));
    left -= edges.size();
    RETURN_IF_ERROR(ReadInto(*spooled, left * sizeof(Edge),
                             {reinterpret_cast<char*>(edges.data()), edges.size() * sizeof(Edge)}));
    for (size_t i = edges.size(); i-- > 0;) RETURN_IF_ERROR(visit(edges[i]));
  }
  return absl::OkStatus();
}

}  // namespace perfkit::trace
