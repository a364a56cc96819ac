// A summary's rows by thread.
#pragma once

#include <algorithm>
#include <map>
#include <vector>

#include "analysis/events/walk.h"
#include "analysis/summary/tally.h"

namespace perfkit {

class ThreadVisitor {
 public:
  struct Thread {
    Tally tally;
    uint64_t waiting_time = 0;
  };

  struct State {
    Thread* thread = nullptr;
    EventKind kind = EventKind::kOther;
    bool is_idle = false;
    uint64_t length = 0;
  };

  ThreadVisitor(const Dialect& dialect, events::Labels& labels) : kinds_(dialect, labels) {
    for (const std::string_view label : dialect.waiting_labels)
      waiting_labels_.push_back(labels.NumberOf(label));
  }

  State Enter(const Interval& interval, const State& parent) {
    return {.thread = parent.thread != nullptr ? parent.thread : &threads_[interval.thread],
            .kind = kinds_.Of(interval.kind_id),
            .is_idle = std::ranges::count(waiting_labels_, interval.name.label()) > 0,
            .length = interval.length()};
  }

  static void Leave(const State& state, uint64_t self) {
    state.thread->tally.AddInterval(state.kind, state.length, self);
    if (state.is_idle || state.kind == EventKind::kBlocked) state.thread->waiting_time += self;
  }

  // Each row's `time` is its thread's span, so that they add up to `total_time`.
  std::vector<SummaryRow> Rows(const Timeline& timeline) {
    std::vector<SummaryRow> rows;
    for (const ThreadSpan& span : timeline.threads) {
      rows.push_back(threads_[span.thread].tally.ToRow(Cat("thread ", span.thread)));
      rows.back().waiting_time = threads_[span.thread].waiting_time;
      rows.back().time = span.end - span.start;
    }
    return rows;
  }

 private:
  Kinds kinds_;
  std::vector<uint32_t> waiting_labels_;
  std::map<uint32_t, Thread> threads_;
};

}  // namespace perfkit
