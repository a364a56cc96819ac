// The one walk that every analysis of events shares: it rebuilds how intervals nest.
//
// An interval is written when it ends, so going backwards meets each parent before its children:
//
//     <--------- outer --------->      in the file:  a  b  outer
//       <-- a -->   <-- b -->          the walk:     enter outer, enter b, leave b, enter a, ...
//
// Each thread has a stack of open intervals. An interval's parent is the innermost that contains
// it.
#pragma once

#include <algorithm>
#include <concepts>
#include <cstdint>
#include <deque>
#include <tuple>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "analysis/events/timeline.h"
#include "base/status.h"
#include "parsers/events/labels.h"
#include "parsers/events/records.h"

namespace perfkit {

// After clipping: it lies inside its parent and apart from its siblings, and may be empty.
struct Interval {
  uint64_t index = 0;
  uint64_t kind_id = 0;
  uint64_t event_id = 0;
  events::EventName name;
  uint32_t thread = 0;
  uint64_t start = 0;
  uint64_t end = 0;

  uint64_t length() const { return end - start; }
};

// A visitor keeps a `State` for each open interval. A thread's top-level intervals have a
// value-initialised one as their parent's. These are optional:
//   void OnPoint(const Record&)     for each instant and integer
//   absl::Status status()           ends the walk with an error, checked once per block
template <typename V>
concept NestingVisitor =
    requires(V visitor, const Interval& interval, V::State state, uint64_t self) {
      { visitor.Enter(interval, /*parent=*/state) } -> std::same_as<typename V::State>;
      visitor.Leave(state, self);
    };

template <NestingVisitor Visitor>
class NestingWalk {
 public:
  NestingWalk(const events::Store& store, events::Labels& labels, Visitor& visitor)
      : store_(&store), labels_(&labels), visitor_(&visitor) {}

  absl::StatusOr<Timeline> Run(const Monitor& monitor) && {
    RETURN_IF_ERROR(events::ScanRecords<EventOrder::kBackwards>(
        *store_, monitor,
        [this](const events::Record& record) __attribute__((always_inline)) { Visit(record); },
        [this] { return Check(); }));

    Timeline timeline;
    for (Thread& thread : threads_) {
      while (thread.stack.size() > 1) Leave(thread.stack);
      const Frame& root = thread.stack.front();
      timeline.threads.push_back({.thread = thread.id,
                                  .start = root.children_start,
                                  .end = root.children_end,
                                  .busy = kForever - root.self});
    }
    std::ranges::sort(timeline.threads, {}, &ThreadSpan::thread);
    timeline.unknown = {oddities_.unknown_self, timeline.SummedSelf()};
    timeline.diagnostics = oddities_.Describe(*store_, timeline.unknown);
    RETURN_IF_ERROR(Check());
    return timeline;
  }

 private:
  static constexpr uint64_t kForever = UINT64_MAX;

  struct Frame {
    Frame() = default;
    // Made in place: copying a frame that was just written field by field stalls the processor.
    Frame(const events::Record& record, const Interval& interval, const Visitor::State& entered)
        : start(record.first),
          end(record.second),
          clipped_end(interval.end),
          children_start(interval.end),
          self(interval.length()),
          label(interval.name.label()),
          state(entered) {}

    // As recorded, which decides what it contains.
    uint64_t start = 0;
    uint64_t end = kForever;
    uint64_t clipped_end = kForever;
    // The stretch that its children so far cover.
    uint64_t children_start = kForever;
    uint64_t children_end = 0;
    uint64_t self = kForever;
    uint32_t label = 0;
    Visitor::State state{};
  };

  struct Thread {
    uint32_t id = 0;
    std::vector<Frame> stack = {Frame()};  // The first frame stands for the whole thread.
  };

  // These three are the hot loop of every analysis. Inlined, a record stays in registers.
  [[gnu::always_inline]] void Visit(const events::Record& record) {
    if (!record.is_interval()) {
      if constexpr (requires { visitor_->OnPoint(record); }) visitor_->OnPoint(record);
    } else if (record.first <= record.second) [[likely]] {
      Enter(record);
    } else {
      oddities_.reversed.Note(record.index);
    }
  }

  [[gnu::always_inline]] void Enter(const events::Record& record) {
    std::vector<Frame>& stack = StackOf(record.thread);
    while (record.first < stack.back().start || record.second > stack.back().end) Leave(stack);
    Frame& parent = stack.back();

    Interval interval{.index = record.index,
                      .kind_id = record.kind_id,
                      .event_id = record.event_id,
                      .name = labels_->Of(record.event_id),
                      .thread = record.thread,
                      .start = record.first,
                      .end = record.second};
    if (interval.end > parent.children_start) [[unlikely]]
      Clip(interval, parent);
    if (interval.name.label() == events::Labels::kInvalid) [[unlikely]] {
      oddities_.invalid_label.Note(record.index);
    }
    parent.children_start = std::min(parent.children_start, interval.start);
    parent.children_end = std::max(parent.children_end, interval.end);
    parent.self -= interval.length();

    const auto state = visitor_->Enter(interval, parent.state);
    stack.emplace_back(record, interval, state);
    deepest_ = std::max(deepest_, stack.size() - 1);
  }

  // For an interval that does not end before its later siblings start.
  void Clip(Interval& interval, const Frame& parent) {
    const bool merely_out_of_order =
        interval.start >= parent.children_end && interval.end <= parent.clipped_end;
    if (merely_out_of_order) return;
    oddities_.overlapping.Note(interval.index);
    interval.end = parent.children_start;
    interval.start = std::min(interval.start, interval.end);
  }

  [[gnu::always_inline]] void Leave(std::vector<Frame>& stack) {
    Frame& frame = stack.back();
    if (frame.label == events::Labels::kUnknown) [[unlikely]]
      oddities_.unknown_self += frame.self;
    visitor_->Leave(frame.state, frame.self);
    stack.pop_back();
  }

  std::vector<Frame>& StackOf(uint32_t thread) {
    if (current_ == nullptr || current_->id != thread) [[unlikely]]
      SwitchTo(thread);
    return current_->stack;
  }

  [[gnu::noinline]] void SwitchTo(uint32_t thread) {
    Thread*& known = thread_by_id_[thread];
    if (known == nullptr) known = &threads_.emplace_back(Thread{.id = thread});
    current_ = known;
  }

  absl::Status Check() const {
    const Limits& limits = store_->limits;
    if (deepest_ > limits.nesting_depth) {
      return InFile(store_->name(),
                    OverLimit("the depth of nested events", "nesting_depth", limits.nesting_depth));
    }
    if (threads_.size() > limits.threads) {
      return InFile(store_->name(), OverLimit("the number of threads", "threads", limits.threads));
    }
    if constexpr (requires { visitor_->status(); }) RETURN_IF_ERROR(visitor_->status());
    return labels_->status();
  }

  const events::Store* store_;
  events::Labels* labels_;
  Visitor* visitor_;
  std::deque<Thread> threads_;
  absl::flat_hash_map<uint32_t, Thread*> thread_by_id_;
  Thread* current_ = nullptr;
  size_t deepest_ = 0;
  Oddities oddities_;
};

// Calls Enter for each interval from the last to the first, and Leave with its self time once its
// children have left. Memory follows the depth and the number of threads, not of events.
template <NestingVisitor Visitor>
absl::StatusOr<Timeline> WalkNesting(const events::Store& store, events::Labels& labels,
                                     Visitor& visitor, const Monitor& monitor) {
  return NestingWalk<Visitor>(store, labels, visitor).Run(monitor);
}

// Lets one walk feed several visitors, of which the null ones are left out. None of them can end
// the walk, so an error in one leaves the others whole.
template <NestingVisitor... Visitors>
class SeveralVisitors {
 public:
  struct State : Visitors::State... {};

  explicit SeveralVisitors(Visitors*... visitors) : visitors_(visitors...) {}

  State Enter(const Interval& interval, const State& parent) {
    State state;
    ForEach([&]<typename V>(V& visitor) {
      static_cast<V::State&>(state) = visitor.Enter(interval, parent);
    });
    return state;
  }

  void Leave(const State& state, uint64_t self) {
    ForEach([&](auto& visitor) { visitor.Leave(state, self); });
  }

  void OnPoint(const events::Record& record) {
    ForEach([&](auto& visitor) {
      if constexpr (requires { visitor.OnPoint(record); }) visitor.OnPoint(record);
    });
  }

 private:
  void ForEach(const auto& call) {
    std::apply([&](auto*... each) { ((each != nullptr ? call(*each) : void()), ...); }, visitors_);
  }

  std::tuple<Visitors*...> visitors_;
};

}  // namespace perfkit
