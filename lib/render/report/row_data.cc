// The rows of each grouping: for the whole build, for its own code, and for each crate or file.

#include <algorithm>
#include <set>

#include "analysis/summary/sum.h"
#include "base/text/path_text.h"
#include "base/text/string_pool.h"
#include "base/threads/parallel.h"
#include "model/build_terms.h"
#include "model/summary_columns.h"
#include "render/report/page_data.h"

namespace perfkit::report {
namespace {

class RowWriter {
 public:
  RowWriter(JsonWriter& json, const BuildAnalysis& build, const Room& room)
      : json_(&json), build_(&build), room_(&room) {}

  void Write() && {
    json_->Key("groups").Object([&] {
      for (const auto& [by, group] : build_->groups)
        json_->Key(NameOf(by)).Object([&] { WriteGroup(group); });
    });
    json_->Key("texts").Values(texts_.ToVector());
  }

 private:
  void WriteGroup(const BuildAnalysis::Grouped& group) {
    WriteList("all", group.summary, room_->rows);
    if (const std::optional<Summary> own = OwnPart(group)) WriteList("own", *own, room_->rows);
    const std::vector<CrateRun>& runs = build_->summary()->crates;
    if (runs.size() < 2) return;
    std::vector<std::optional<Summary>> rows(std::min(runs.size(), room_->steps));
    const auto gather = [&](size_t index, size_t /*worker*/) {
      rows[index] = group.by_run.Of(runs[index]);
      return absl::OkStatus();
    };
    const auto write = [&](size_t index) {
      if (const auto each = std::exchange(rows[index], {}))
        WriteList(Cat(index), *each, RoomOf(runs[index]));
      return absl::OkStatus();
    };
    json_->Key("runs").Object([&] {
      RunInParallel(
          {.count = rows.size(), .threads = build_->threads, .run = gather, .collect = write},
          Monitor())
          .IgnoreError();  // Neither can fail.
    });
  }

  // Half of the room is shared out evenly, and half by cost.
  size_t RoomOf(const CrateRun& run) const {
    const Summary& whole = *build_->summary();
    const double share =
        (1 / static_cast<double>(whole.crates.size())) +
        (static_cast<double>(run.total_time) /
         static_cast<double>(std::max({whole.total_time, run.total_time, uint64_t{1}})));
    return std::min(static_cast<size_t>(share * static_cast<double>(room_->run_rows) / 2),
                    room_->rows);
  }

  // Nothing if that is all of it, or none.
  std::optional<Summary> OwnPart(const BuildAnalysis::Grouped& group) const {
    const std::vector<CrateRun>& runs = group.summary.crates;
    const bool is_by_header = group.summary.grouping == Grouping::kHeader && build_->explained;
    if (std::ranges::none_of(runs, &CrateRun::is_own) ||
        (std::ranges::all_of(runs, &CrateRun::is_own) && !is_by_header)) {
      return std::nullopt;
    }
    SummarySum sum;
    for (const CrateRun& run : runs) {
      if (!run.is_own) continue;
      std::optional<Summary> rows = group.by_run.Of(run);
      if (!rows || !sum.Add(*std::move(rows), run.label, {}).ok()) return std::nullopt;
    }
    Summary own = std::move(sum).Finish();
    if (is_by_header) std::erase_if(own.rows, [&](auto& row) { return !IsOwnHeader(row.label); });
    return own;
  }

  bool IsOwnHeader(const std::string& label) const {
    const RecordedBuild& build = build_->explained->build;
    if (own_files_.empty()) {
      for (const SourceFile& file : build.files) own_files_.insert(file.is_own ? file.path : "");
    }
    return own_files_.contains(
        PathFrom(build.run_id.empty() ? build.steps.front().directory : build.root, label));
  }

  void WriteList(std::string_view key, const Summary& summary, size_t most) {
    std::vector<const SummaryRow*> rows;
    std::vector<const SummaryRow*> others;  // For the time that no row accounts for.
    for (const SummaryRow& row : summary.rows) {
      if (CostOf(summary, row) > 0) (IsItemLabel(row.label) ? rows : others).push_back(&row);
    }
    const auto cost_of = [&](const SummaryRow* row) { return CostOf(summary, *row); };
    // A header that only includes others is the one that people know.
    std::ranges::stable_sort(rows, std::greater(), [&](const SummaryRow* row) {
      return summary.grouping == Grouping::kHeader ? CostWithChildren(summary, *row) : cost_of(row);
    });
    const std::span kept = std::span(rows).first(std::min(rows.size(), most));
    uint64_t rest = summary.remainder ? cost_of(&*summary.remainder) : 0;
    for (const SummaryRow* row : std::span(rows).subspan(kept.size()))
      rest = SaturatingAdd(rest, cost_of(row));
    json_->Key(key).Object([&] {
      json_->Key("rows").Array(kept, [&](const SummaryRow* row) { WriteRow(summary, *row); });
      json_->Key("others").Array(others, [&](const SummaryRow* row) { WriteRow(summary, *row); });
      json_->Field("restCount", rows.size() - kept.size());
      json_->Field("rest", rest);
    });
  }

  void WriteRow(const Summary& summary, const SummaryRow& row) {
    const auto text = [&](std::string_view each) -> uint64_t { return texts_.Intern(Short(each)); };
    json_->Values(
        std::array{text(row.name.empty() ? row.label : row.name), text(row.location),
                   text(row.phases.empty() ? "" : row.phases.front().name), CostOf(summary, row),
                   CountsEveryEvent(summary.grouping) ? CostWithChildren(summary, row) : 0,
                   row.invocation_count, row.instance_count});
  }

  JsonWriter* json_;
  const BuildAnalysis* build_;
  const Room* room_;
  StringPool texts_;
  mutable std::set<std::string> own_files_;
};

}  // namespace

void WriteGroups(JsonWriter& json, const BuildAnalysis& build, const Room& room) {
  RowWriter(json, build, room).Write();
}

}  // namespace perfkit::report
