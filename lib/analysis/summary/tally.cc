#include "analysis/summary/tally.h"

#include <algorithm>
#include <utility>

namespace perfkit {

EventKind Kinds::Classify(uint64_t kind_id) {
  const std::string& text = labels_->texts()[labels_->Of(kind_id).label()];
  for (const auto& [name, kind] : dialect_->kinds) {
    if (name == text) return kind;
  }
  return EventKind::kOther;
}

bool Tally::is_empty() const {
  return !has_cache_events_ &&
         std::ranges::all_of(by_kind_, [](const Sums& sums) { return sums.count == 0; });
}

SummaryRow Tally::ToRow(std::string label) const {
  const auto& [query, blocked, load, hashing, other] = by_kind_;
  // Hashing happens inside its query, whose time holds it already.
  return {.label = std::move(label),
          .time = query.length + blocked.length + load.length + other.length,
          .self_time = query.self + blocked.self + load.self + hashing.self + other.self,
          .number_of_cache_misses = query.count,
          .number_of_cache_hits = cache_hits_,
          .invocation_count = query.count + other.count,
          .blocked_time = blocked.length,
          .incremental_load_time = load.self,
          .incremental_hashing_time = hashing.self};
}

}  // namespace perfkit
