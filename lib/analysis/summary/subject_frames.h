// Names a stack's frames by what they work on. By their labels alone, every header is "Source".
#pragma once

#include <cstdint>
#include <vector>

#include "analysis/dialects/dialect.h"
#include "analysis/events/walk.h"

namespace perfkit {

class SubjectFrames {
 public:
  SubjectFrames(const Profile& profile, events::Labels& labels)
      : rules_(DialectOf(profile).subjects),
        labels_(&labels),
        strings_(profile.store(), events::StringReader::kRandomCache) {}

  // The number of its name among the labels.
  uint32_t FrameOf(const Interval& interval);

  const absl::Status& status() const { return strings_.status(); }

 private:
  const SubjectRules* rules_;
  events::Labels* labels_;
  events::StringReader strings_;
};

}  // namespace perfkit
