// A profile's summary by label, with its sections and artifacts.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "analysis/events/walk.h"
#include "analysis/summary/sections.h"
#include "analysis/summary/tally.h"

namespace perfkit {

// Two walks use it, so the compiler would not inline it by itself, and that costs a tenth of the
// time.
class LabelVisitor {
 public:
  struct State {
    uint32_t row = 0;
    EventKind kind = EventKind::kOther;
    uint64_t length = 0;
  };

  LabelVisitor(const Dialect& dialect, events::Labels& labels)
      : labels_(&labels), kinds_(dialect, labels), sections_(dialect.landmarks, labels) {}

  [[gnu::always_inline]] State Enter(const Interval& interval, const State& /*parent*/) {
    sections_.See(interval);
    return {.row = interval.name.label(),
            .kind = kinds_.Of(interval.kind_id),
            .length = interval.length()};
  }

  [[gnu::always_inline]] void Leave(const State& state, uint64_t self) {
    At(state.row).tally.AddInterval(state.kind, state.length, self);
  }

  [[gnu::always_inline]] void OnPoint(const events::Record& record) {
    const EventKind kind = kinds_.Of(record.kind_id);
    const uint32_t label = labels_->Of(record.event_id).label();
    if (kind == EventKind::kCacheHit && record.is_instant()) {
      // A count that was written later includes this hit already.
      Row& row = At(label);
      row.tally.AddCacheHits(row.has_hit_count ? 0 : 1);
    } else if (kind == EventKind::kCacheHitCount && record.is_integer()) {
      At(label).tally.AddCacheHits(record.first);
      At(label).has_hit_count = true;
    } else if (kind == EventKind::kArtifactSize && record.is_integer()) {
      artifact_sizes_[labels_->texts()[label]] += record.first;
    }
  }

  absl::StatusOr<Summary> Finish(const Profile& profile, const Timeline& timeline) const;

 private:
  struct Row {
    bool has_hit_count = false;
    Tally tally;
  };

  [[gnu::always_inline]] Row& At(uint32_t row) {
    if (row >= rows_.size()) [[unlikely]]
      rows_.resize(labels_->texts().size());
    return rows_[row];
  }

  events::Labels* labels_;
  Kinds kinds_;
  SectionFinder sections_;
  std::vector<Row> rows_;
  std::map<std::string, uint64_t> artifact_sizes_;
};

// Fills in what `summary.crates` lacks, for a summary that is of `file` or was saved in it.
// measureme saves no crates, and release 0.1.0 nothing of their command lines.
void IdentifyCrates(const Dialect& dialect, std::string_view file, Summary& summary);

}  // namespace perfkit
