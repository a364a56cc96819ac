#include "parsers/callgrind/part_builder.h"

#include <utility>

#include "base/saturating.h"
#include "base/status.h"
#include "parsers/callgrind/inclusive.h"

namespace perfkit::callgrind {

uint32_t PartBuilder::Function(uint32_t name) {
  const auto [entry, is_new] =
      function_indexes_.try_emplace(name, static_cast<uint32_t>(functions_.size()));
  if (is_new) functions_.push_back({.name = name, .self = Costs(event_count_)});
  return entry->second;
}

std::span<uint64_t> PartBuilder::AddCalls(uint32_t caller, uint32_t callee, uint64_t count) {
  const auto [entry, is_new] = call_indexes_.try_emplace((uint64_t{caller} << 32) | callee,
                                                         static_cast<uint32_t>(calls_.size()));
  if (is_new) {
    calls_.push_back({.caller = caller, .callee = callee, .inclusive = Costs(event_count_)});
  }
  CostPart::Call& call = calls_[entry->second];
  call.count = SaturatingAdd(call.count, count);
  return call.inclusive;
}

absl::Status PartBuilder::Finish(CostPart& part) && {
  part.functions = std::move(functions_);
  part.calls = std::move(calls_);
  part.totals.assign(event_count_, 0);
  for (const CostPart::Function& function : part.functions) {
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
