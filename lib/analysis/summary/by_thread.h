// A summary's rows by thread.
#pragma once

#include <map>
#include <vector>

#include "analysis/events/walk.h"
#include "analysis/summary/tally.h"

namespace perfkit {

class ThreadVisitor {
 public:
  struct State {
    Tally* tally = nullptr;
    EventKind kind = EventKind::kOther;
    uint64_t length = 0;
  };

  ThreadVisitor(const Dialect& dialect, events::Labels& labels) : kinds_(dialect, labels) {}

  State Enter(const Interval& interval, const State& parent) {
    return {.tally = parent.tally != nullptr ? parent.tally : &tallies_[interval.thread],
            .kind = kinds_.Of(interval.kind_id),
            .length = interval.length()};
  }

  static void Leave(const State& state, uint64_t self) {
    state.tally->AddInterval(state.kind, state.length, self);
  }

  // Each row's `time` is its thread's span, so that they add up to `total_time`.
  std::vector<SummaryRow> Rows(const Timeline& timeline) {
    std::vector<SummaryRow> rows;
    for (const ThreadSpan& span : timeline.threads) {
      rows.push_back(tallies_[span.thread].ToRow(Cat("thread ", span.thread)));
      rows.back().time = span.end - span.start;
    }
    return rows;
  }

 private:
  Kinds kinds_;
  std::map<uint32_t, Tally> tallies_;
};

}  // namespace perfkit
