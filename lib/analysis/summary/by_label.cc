#include "analysis/summary/by_label.h"

#include "analysis/summary/cpu_time.h"
#include "model/summary_columns.h"

namespace perfkit {

absl::StatusOr<Summary> LabelVisitor::Finish(const Profile& profile,
                                             const Timeline& timeline) const {
  Summary summary{.unit = profile.unit(),
                  .total_time = timeline.SummedSpans(),
                  .event_count = profile.event_count(),
                  .metadata = profile.metadata(),
                  .diagnostics = timeline.diagnostics,
                  .compiler = std::string(DialectOf(profile).compiler)};
  if (summary.unit.is_time()) summary.wall_time = timeline.End() - timeline.Start();
  for (uint32_t row = 0; row < rows_.size(); ++row) {
    if (!rows_[row].tally.is_empty())
      summary.rows.push_back(rows_[row].tally.ToRow(labels_->texts()[row]));
  }
  SortRows(summary.rows);
  MarkWaiting(DialectOf(profile), summary);
  for (const auto& [label, value] : artifact_sizes_) {
    summary.artifact_sizes.push_back({.label = label, .value = value});
  }
  ASSIGN_OR_RETURN(summary.sections, sections_.Finish(profile.store()));
  for (const auto& [section, label] : DialectOf(profile).section_labels) {
    if (const SummaryRow* row = summary.Find(label))
      summary.sections.push_back({std::string(section), row->time});
  }
  IdentifyCrates(DialectOf(profile), profile.name(), summary);
  return summary;
}

void IdentifyCrates(const Dialect& dialect, std::string_view file, Summary& summary) {
  if (summary.crates.empty()) {
    CrateRun& run = summary.crates.emplace_back(dialect.crates->identify(file, summary.metadata));
    run.label = run.crate.Label();
    run.start_time = summary.metadata ? summary.metadata->start_time : 0;
    run.wall_time = summary.wall_time.value_or(0);
    run.total_time = summary.total_time;
    run.self_time = summary.Totals().self_time;
    run.sections = summary.sections;
  }
  if (summary.metadata) dialect.crates->read_command_line(*summary.metadata, summary.crates[0]);
}

}  // namespace perfkit
