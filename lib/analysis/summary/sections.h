// Splits a compiler run into front end, back end and linker.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "absl/status/statusor.h"
#include "analysis/dialects/dialect.h"
#include "analysis/events/walk.h"

namespace perfkit {

// Watches a backward walk for the three activities that mark the sections' bounds.
class SectionFinder {
 public:
  SectionFinder(const Dialect::Landmarks& landmarks, events::Labels& labels);

  void See(const Interval& interval) {
    for (Landmark& landmark : landmarks_) {
      // The last occurrence counts, which the walk meets first.
      if (interval.name.label() == landmark.label && !landmark.interval) [[unlikely]] {
        landmark.interval = {.start = interval.start, .end = interval.end};
      }
    }
  }

  absl::StatusOr<std::vector<Section>> Finish(const events::Store& store) const;

 private:
  struct Landmark {
    uint32_t label = 0;
    std::optional<Interval> interval;
  };

  std::array<Landmark, 3> landmarks_;
};

}  // namespace perfkit
