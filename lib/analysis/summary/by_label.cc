#include "analysis/summary/by_label.h"

#include <map>
#include <utility>

#include "analysis/dialects/rustc/crate_identity.h"
#include "analysis/events/walk.h"
#include "analysis/summary/sections.h"
#include "analysis/summary/tally.h"
#include "model/summary_columns.h"

namespace perfkit {
namespace {

using events::Labels;
using events::Record;

class Summarizer {
 public:
  struct State {
    uint32_t row = 0;
    Kind kind = Kind::kOther;
    uint64_t length = 0;
  };

  explicit Summarizer(Labels& labels) : labels_(&labels), kinds_(labels), sections_(labels) {}

  State Enter(const Interval& interval, const State& /*parent*/) {
    sections_.See(interval);
    return {.row = interval.name.label(),
            .kind = kinds_.Of(interval.kind_id),
            .length = interval.length()};
  }

  void Leave(const State& state, uint64_t self) {
    At(state.row).tally.AddInterval(state.kind, state.length, self);
  }

  [[gnu::always_inline]] void OnPoint(const Record& record) {
    const Kind kind = kinds_.Of(record.kind_id);
    const uint32_t label = labels_->Of(record.event_id).label();
    if (kind == Kind::kCacheHit && record.is_instant()) {
      // A count that was written later includes this hit already.
      Row& row = At(label);
      row.tally.AddCacheHits(row.has_hit_count ? 0 : 1);
    } else if (kind == Kind::kCacheHitCount && record.is_integer()) {
      At(label).tally.AddCacheHits(record.first);
      At(label).has_hit_count = true;
    } else if (kind == Kind::kArtifactSize && record.is_integer()) {
      artifact_sizes_[labels_->texts()[label]] += record.first;
    }
  }

  absl::Status Fill(const events::Store& store, Summary& summary) const {
    for (uint32_t row = 0; row < rows_.size(); ++row) {
      if (!rows_[row].tally.is_empty())
        summary.rows.push_back(rows_[row].tally.ToRow(labels_->texts()[row]));
    }
    SortRows(summary.rows);
    for (const auto& [label, value] : artifact_sizes_) {
      summary.artifact_sizes.push_back({.label = label, .value = value});
    }
    ASSIGN_OR_RETURN(summary.sections, sections_.Finish(store));
    return absl::OkStatus();
  }

 private:
  struct Row {
    bool has_hit_count = false;
    Tally tally;
  };

  Row& At(uint32_t row) {
    if (row >= rows_.size()) [[unlikely]]
      rows_.resize(labels_->texts().size());
    return rows_[row];
  }

  Labels* labels_;
  Kinds kinds_;
  SectionFinder sections_;
  std::vector<Row> rows_;
  std::map<std::string, uint64_t> artifact_sizes_;
};

}  // namespace

absl::StatusOr<Summary> SummarizeByLabel(const Profile& profile, const Monitor& monitor) {
  Labels labels(profile.store());
  Summarizer summarizer(labels);
  ASSIGN_OR_RETURN(Timeline timeline, WalkNesting(profile.store(), labels, summarizer, monitor));

  Summary summary{.unit = profile.unit(),
                  .total_time = timeline.SummedSpans(),
                  .event_count = profile.event_count(),
                  .metadata = profile.metadata(),
                  .diagnostics = std::move(timeline.diagnostics)};
  if (summary.unit.is_time()) summary.wall_time = timeline.End() - timeline.Start();
  RETURN_IF_ERROR(summarizer.Fill(profile.store(), summary));
  summary.crates = {WholeRun(profile.name(), summary)};
  return summary;
}

}  // namespace perfkit
