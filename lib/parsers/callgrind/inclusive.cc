// A function's own cost plus that of its calls to others is exact unless it is on the stack twice,
// with another function between. Then that sum counts the inner frames again, and the cost of the
// whole cycle of functions is the better bound.

#include "parsers/callgrind/inclusive.h"

#include <algorithm>
#include <limits>
#include <numeric>
#include <span>
#include <vector>

namespace perfkit::callgrind {
namespace {

constexpr uint32_t kNone = std::numeric_limits<uint32_t>::max();

// Numbers the functions so that two share a number if each can reach the other. This is Tarjan's
// algorithm, with a stack of its own because chains of calls can be very long.
class CycleFinder {
 public:
  explicit CycleFinder(const CostPart& part)
      : ends_(part.functions.size() + 1),
        callees_(part.calls.size()),
        earliest_(part.functions.size(), kNone),
        cycles_(part.functions.size(), kNone) {
    for (const CostPart::Call& call : part.calls) ++ends_[call.caller + 1];
    std::partial_sum(ends_.begin(), ends_.end(), ends_.begin());
    for (const CostPart::Call& call : part.calls) callees_[ends_[call.caller]++] = call.callee;
  }

  std::vector<uint32_t> Find() && {
    for (uint32_t function = 0; function < cycles_.size(); ++function) {
      if (earliest_[function] == kNone) Enter(function);
      while (!path_.empty()) Step();
    }
    return std::move(cycles_);
  }

 private:
  struct Frame {
    uint32_t function;
    uint32_t order;
    uint32_t next_call;
  };

  void Enter(uint32_t function) {
    earliest_[function] = entered_++;
    path_.push_back({function, earliest_[function], function == 0 ? 0 : ends_[function - 1]});
    unassigned_.push_back(function);
  }

  void Step() {
    Frame& frame = path_.back();
    if (frame.next_call == ends_[frame.function]) {
      Leave();
    } else if (const uint32_t callee = callees_[frame.next_call]; earliest_[callee] == kNone) {
      Enter(callee);
    } else {
      ++frame.next_call;
      if (cycles_[callee] != kNone) return;
      earliest_[frame.function] = std::min(earliest_[frame.function], earliest_[callee]);
    }
  }

  void Leave() {
    const Frame frame = path_.back();
    path_.pop_back();
    while (earliest_[frame.function] == frame.order && cycles_[frame.function] == kNone) {
      cycles_[unassigned_.back()] = frame.function;
      unassigned_.pop_back();
    }
  }

  std::vector<uint32_t> ends_;  // Where each function's run of `callees_` ends.
  std::vector<uint32_t> callees_;
  std::vector<uint32_t> earliest_;
  std::vector<uint32_t> cycles_;
  std::vector<Frame> path_;
  std::vector<uint32_t> unassigned_;
  uint32_t entered_ = 0;
};

}  // namespace

void ComputeInclusiveCosts(CostPart& part) {
  const size_t width = part.totals.size();
  const std::vector<uint32_t> cycles = CycleFinder(part).Find();
  std::vector<uint64_t> cycle_costs(cycles.size() * width);
  const auto cost_of_cycle = [&](size_t function) {
    return std::span(cycle_costs).subspan(cycles[function] * width, width);
  };

  for (size_t i = 0; i < part.functions.size(); ++i) {
    part.functions[i].inclusive = part.functions[i].self;
    AddCosts(cost_of_cycle(i), part.functions[i].self);
  }
  for (const CostPart::Call& call : part.calls) {
    if (call.caller != call.callee) AddCosts(part.functions[call.caller].inclusive, call.inclusive);
    if (cycles[call.caller] != cycles[call.callee])
      AddCosts(cost_of_cycle(call.caller), call.inclusive);
  }
  // Calls also count the few instructions that a process runs after its last cost line.
  for (size_t i = 0; i < part.functions.size(); ++i) {
    for (size_t event = 0; event < width; ++event) {
      uint64_t& cost = part.functions[i].inclusive[event];
      cost = std::min({cost, cost_of_cycle(i)[event], part.totals[event]});
    }
  }
}

}  // namespace perfkit::callgrind
