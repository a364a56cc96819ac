// Adds events up into one row of a summary, by measureme's rules for each kind.
#pragma once

#include <array>
#include <cstdint>
#include <string>

#include "analysis/dialects/dialect.h"

namespace perfkit {

// Tells an event's EventKind from its kind id, without touching text twice.
class Kinds {
 public:
  Kinds(const Dialect& dialect, events::Labels& labels) : dialect_(&dialect), labels_(&labels) {}

  EventKind Of(uint64_t kind_id) {
    Recent& recent = recent_[kind_id % recent_.size()];
    if (recent.id != kind_id) [[unlikely]]
      recent = {.id = kind_id, .kind = Classify(kind_id)};
    return recent.kind;
  }

 private:
  struct Recent {
    uint64_t id = events::kInvalidId;
    EventKind kind = EventKind::kOther;
  };

  EventKind Classify(uint64_t kind_id);

  const Dialect* dialect_;
  events::Labels* labels_;
  // A compiler writes its kinds' names side by side, so their ids differ in the low bits.
  std::array<Recent, 512> recent_;
};

class Tally {
 public:
  void AddInterval(EventKind kind, uint64_t length, uint64_t self) {
    Sums& sums = SumsOf(kind);
    sums.length += length;
    sums.self += self;
    ++sums.count;
  }

  void AddCacheHits(uint64_t hits) {
    cache_hits_ += hits;
    has_cache_events_ = true;
  }

  bool is_empty() const;
  SummaryRow ToRow(std::string label) const;

 private:
  struct Sums {
    uint64_t length = 0;
    uint64_t self = 0;
    uint64_t count = 0;
  };

  Sums& SumsOf(EventKind kind) {
    return by_kind_[static_cast<size_t>(std::min(kind, EventKind::kOther))];
  }

  uint64_t cache_hits_ = 0;
  bool has_cache_events_ = false;
  std::array<Sums, static_cast<size_t>(EventKind::kOther) + 1> by_kind_;
};

}  // namespace perfkit
