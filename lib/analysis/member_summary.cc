#include "analysis/member_summary.h"

#include <utility>

#include "analysis/by_item.h"
#include "analysis/by_label.h"
#include "analysis/by_thread.h"
#include "analysis/crate_identity.h"
#include "base/reading.h"
#include "base/status.h"
#include "base/utf8.h"
#include "model/summary_columns.h"
#include "parsers/measureme/file.h"
#include "perfkit/base/compression.h"
#include "perfkit/parsers/saved_summary.h"

namespace perfkit {
namespace {

absl::StatusOr<bool> HoldsJson(const Source& source) {
  HeaderReader reader(source);
  ASSIGN_OR_RETURN(const std::string_view head, reader.Peek(0, 512));
  return StartsAsUtf16(head) || Trimmed(WithoutByteOrderMark(head)).starts_with('{');
}

// A saved build keeps only each crate's times, while one crate's counts are the summary's own.
void RegroupByCrate(Summary& summary) {
  std::vector<SummaryRow> rows;
  for (const CrateRun& run : summary.crates) {
    SummaryRow row = summary.crates.size() == 1 ? summary.Totals() : SummaryRow();
    row.label = run.label;
    row.time = run.total_time;
    row.self_time = run.self_time;
    row.instance_count = 0;
    row.phases.clear();
    rows.push_back(std::move(row));
  }
  SortRows(rows);
  summary.rows = std::move(rows);
  summary.remainder.reset();
  summary.grouping = Grouping::kCrate;
}

absl::StatusOr<Summary> FromProfile(const Profile& profile, Grouping by, const Monitor& monitor) {
  ASSIGN_OR_RETURN(Summary summary, SummarizeByLabel(profile, monitor));
  if (by == Grouping::kLabel) return summary;
  summary.grouping = by;
  if (by == Grouping::kCrate) {
    RegroupByCrate(summary);
  } else if (by == Grouping::kThread) {
    ASSIGN_OR_RETURN(summary.rows, RowsByThread(profile, monitor));
  } else {
    RETURN_IF_ERROR(RegroupByItem(profile, monitor, summary));
  }
  SortRows(summary.rows);
  return summary;
}

absl::StatusOr<Summary> FromSaved(Summary summary, const std::string& name, Grouping by) {
  if (summary.crates.empty()) summary.crates = {WholeRun(name, summary)};
  if (by == Grouping::kCrate && summary.grouping != by) RegroupByCrate(summary);
  if (summary.grouping == by) return summary;
  return InFile(name, FailedPrecondition("this summary was saved by ", NameOf(summary.grouping),
                                         " and cannot be regrouped by ", NameOf(by), "; use --by ",
                                         NameOf(summary.grouping), ", or the profiles themselves"));
}

}  // namespace

absl::StatusOr<ProfileOrSummary> OpenMember(const ProfileSet& set, size_t index,
                                            const Monitor& monitor) {
  const ProfileSet::Member& member = set.members()[index];
  if (const auto* profile = std::get_if<Profile>(&member)) return *profile;

  ReadOptions options = set.options();
  options.monitor = monitor;
  const auto* path = std::get_if<std::filesystem::path>(&member);
  ASSIGN_OR_RETURN(SharedSource source, path != nullptr
                                            ? OpenFile(CompleteProfilePath(*path), options)
                                            : std::get<SharedSource>(member));
  ASSIGN_OR_RETURN(const Decompressed input, Decompress(std::move(source), options));
  ASSIGN_OR_RETURN(const bool is_saved, HoldsJson(*input.source));
  if (is_saved) return ReadSummaryJson(input.source, options);
  return measureme::ReadProfile(input, options);
}

absl::StatusOr<Summary> SummarizeMember(const ProfileSet& set, size_t index, Grouping by,
                                        const Monitor& monitor) {
  ASSIGN_OR_RETURN(ProfileOrSummary member, OpenMember(set, index, monitor));
  if (const auto* profile = std::get_if<Profile>(&member))
    return FromProfile(*profile, by, monitor);
  return FromSaved(std::get<Summary>(std::move(member)), set.NameOf(index), by);
}

}  // namespace perfkit
