#include "analysis/summary/by_thread.h"

#include <map>

#include "analysis/events/walk.h"
#include "analysis/summary/tally.h"

namespace perfkit {
namespace {

struct ThreadTallies {
  struct State {
    Tally* tally = nullptr;
    Kind kind = Kind::kOther;
    uint64_t length = 0;
  };

  State Enter(const Interval& interval, const State& parent) {
    return {.tally = parent.tally != nullptr ? parent.tally : &tallies[interval.thread],
            .kind = kinds.Of(interval.kind_id),
            .length = interval.length()};
  }

  static void Leave(const State& state, uint64_t self) {
    state.tally->AddInterval(state.kind, state.length, self);
  }

  Kinds kinds;
  std::map<uint32_t, Tally> tallies;
};

}  // namespace

absl::StatusOr<std::vector<SummaryRow>> RowsByThread(const Profile& profile,
                                                     const Monitor& monitor) {
  events::Labels labels(profile.store());
  ThreadTallies visitor{.kinds = Kinds(labels)};
  ASSIGN_OR_RETURN(const Timeline timeline, WalkNesting(profile.store(), labels, visitor, monitor));
  std::vector<SummaryRow> rows;
  for (const ThreadSpan& span : timeline.threads) {
    rows.push_back(visitor.tallies[span.thread].ToRow(Cat("thread ", span.thread)));
    rows.back().time = span.end - span.start;
  }
  return rows;
}

}  // namespace perfkit
