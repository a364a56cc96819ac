// What a walk over a profile's intervals learns about the run as a whole.
#pragma once

#include <cstdint>
#include <vector>

#include "analysis/events/unknown_labels.h"
#include "parsers/events/store.h"
#include "perfkit/model/diagnostic.h"

namespace perfkit {

struct ThreadSpan {
  uint32_t thread = 0;
  uint64_t start = 0;  // Of its first interval.
  uint64_t end = 0;    // Of its last.
  uint64_t busy = 0;   // Inside any interval, which is also the thread's summed self time.
};

struct Timeline {
  std::vector<ThreadSpan> threads;  // Those with intervals, by id.
  Diagnostics diagnostics;          // The profile's own, then the walk's.
  UnknownShare unknown;

  uint64_t SummedSpans() const;
  uint64_t SummedSelf() const;
  // Over all threads. Both are 0 without any.
  uint64_t Start() const;
  uint64_t End() const;
};

// Odd events of one sort.
struct Oddity {
  uint64_t count = 0;
  uint64_t first_index = UINT64_MAX;

  void Note(uint64_t index) {
    ++count;
    first_index = std::min(first_index, index);
  }
};

struct Oddities {
  Oddity reversed;
  Oddity overlapping;
  Oddity invalid_label;
  uint64_t unknown_self = 0;  // Self time under "<unknown>".

  Diagnostics Describe(const events::Store& store, UnknownShare unknown) const;
};

}  // namespace perfkit
