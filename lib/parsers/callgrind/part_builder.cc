#include "parsers/callgrind/part_builder.h"

#include <utility>

#include "absl/container/flat_hash_map.h"
#include "base/saturating.h"
#include "base/status.h"
#include "parsers/callgrind/inclusive.h"

namespace perfkit::callgrind {

PartBuilder::Place& PartBuilder::PlaceOf(uint32_t function) {
  if (function >= places_.size()) places_.resize(function + 1);
  Place& place = places_[function];
  if (place.index == kNone) {
    place.index = static_cast<uint32_t>(functions_.size());
    functions_.push_back({.name = function, .self = Costs(event_count_)});
  }
  return place;
}

void PartBuilder::Enter(uint32_t function) {
  Place& place = PlaceOf(function);
  ++place.visits;
  caller_ = place.index;
}

std::span<uint64_t> PartBuilder::AddCalls(uint32_t callee, uint64_t count) {
  Place& place = PlaceOf(callee);
  if (std::exchange(place.latest_caller, caller_) != caller_) {
    place.latest_call = static_cast<uint32_t>(calls_.size());
    calls_.push_back({.caller = caller_, .callee = place.index, .inclusive = Costs(event_count_)});
  }
  CostPart::Call& call = calls_[place.latest_call];
  call.count = SaturatingAdd(call.count, count);
  return call.inclusive;
}

// Only a function whose lines came in several places can have listed a callee twice.
void PartBuilder::MergeEqualCalls() {
  absl::flat_hash_map<std::pair<uint32_t, uint32_t>, CostPart::Call*> firsts;
  for (CostPart::Call& call : calls_) {
    if (places_[functions_[call.caller].name].visits == 1) continue;
    CostPart::Call& first = *firsts.try_emplace({call.caller, call.callee}, &call).first->second;
    if (&first == &call) continue;
    first.count = SaturatingAdd(first.count, call.count);
    AddCosts(first.inclusive, call.inclusive);
    call.caller = kNone;
  }
  std::erase_if(calls_, [](const CostPart::Call& call) { return call.caller == kNone; });
}

absl::Status PartBuilder::Finish(CostPart& part) {
  MergeEqualCalls();
  part.functions = std::exchange(functions_, {});
  part.calls = std::exchange(calls_, {});
  part.totals.assign(event_count_, 0);
  for (const CostPart::Function& function : part.functions) {
    places_[function.name] = {};
    for (size_t i = 0; i < event_count_; ++i) {
      if (__builtin_add_overflow(part.totals[i], function.self[i], &part.totals[i])) {
        return DataLoss("the sum of the costs passes 64 bits");
      }
    }
  }
  ComputeInclusiveCosts(part);
  return absl::OkStatus();
}

}  // namespace perfkit::callgrind
