// Adds events up into one row of a summary, by measureme's rules for each kind.
#pragma once

#include <array>
#include <cstdint>
#include <string>

#include "parsers/events/labels.h"
#include "perfkit/model/summary.h"

namespace perfkit {

// The kinds that have rules of their own. Those of intervals come first.
enum class Kind : uint8_t {
  kQueryOrActivity,
  kBlocked,
  kIncrementalLoad,
  kIncrementalHashing,
  kOther,
  kCacheHit,
  kCacheHitCount,
  kArtifactSize,
};

// Tells an event's Kind from its kind id, without touching text twice.
class Kinds {
 public:
  explicit Kinds(events::Labels& labels) : labels_(&labels) {}

  Kind Of(uint64_t kind_id) {
    Recent& recent = recent_[kind_id % recent_.size()];
    if (recent.id != kind_id) [[unlikely]]
      recent = {.id = kind_id, .kind = Classify(kind_id)};
    return recent.kind;
  }

 private:
  struct Recent {
    uint64_t id = events::kInvalidId;
    Kind kind = Kind::kOther;
  };

  Kind Classify(uint64_t kind_id);

  events::Labels* labels_;
  // rustc writes its kinds' names side by side, so their ids differ in the low bits.
  std::array<Recent, 512> recent_;
};

class Tally {
 public:
  void AddInterval(Kind kind, uint64_t length, uint64_t self) {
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

  Sums& SumsOf(Kind kind) { return by_kind_[static_cast<size_t>(std::min(kind, Kind::kOther))]; }

  uint64_t cache_hits_ = 0;
  bool has_cache_events_ = false;
  std::array<Sums, static_cast<size_t>(Kind::kOther) + 1> by_kind_;
};

}  // namespace perfkit
