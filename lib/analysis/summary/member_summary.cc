#include "analysis/summary/member_summary.h"

#include <optional>
#include <utility>

#include "analysis/dialects/rustc/crate_identity.h"
#include "analysis/summary/by_item.h"
#include "analysis/summary/by_label.h"
#include "analysis/summary/by_thread.h"
#include "base/io/reading.h"
#include "base/status.h"
#include "base/text/utf8.h"
#include "model/summary_columns.h"
#include "parsers/events/store.h"
#include "parsers/events/string_reader.h"
#include "parsers/measureme/profile.h"
#include "parsers/saved/saved_runs.h"
#include "perfkit/base/compression.h"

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

UnknownShare UnknownShareOf(const Summary& summary) {
  const SummaryRow* row = summary.Find(events::kUnknownText);
  return {row != nullptr ? row->self_time : 0, summary.Totals().self_time};
}

absl::StatusOr<MemberSummaries> FromProfile(const Profile& profile,
                                            std::span<const Grouping> groupings,
                                            const Monitor& monitor) {
  ASSIGN_OR_RETURN(const Summary by_label, SummarizeByLabel(profile, monitor));
  MemberSummaries member{.unknown = UnknownShareOf(by_label)};
  std::optional<items::Blame> blame;
  for (const Grouping by : groupings) {
    Summary& summary = member.grouped.emplace_back(by_label);
    summary.grouping = by;
    if (by == Grouping::kCrate) {
      RegroupByCrate(summary);
    } else if (by == Grouping::kThread) {
      ASSIGN_OR_RETURN(summary.rows, RowsByThread(profile, monitor));
    } else if (HasPhases(by)) {
      if (!blame) {
        ASSIGN_OR_RETURN(blame, BlameWholeItems(profile, monitor));
      }
      RegroupByItem(*blame, profile.name(), summary);
    }
    SortRows(summary.rows);
  }
  return member;
}

absl::Status CannotRegroup(const std::string& name, const Summary& saved, Grouping by) {
  return InFile(name, FailedPrecondition("this summary was saved by ", NameOf(saved.grouping),
                                         " and cannot be regrouped by ", NameOf(by), "; use --by ",
                                         NameOf(saved.grouping), ", or the profiles themselves"));
}

absl::StatusOr<MemberSummaries> FromSaved(Summary saved, const std::string& name,
                                          std::span<const Grouping> groupings) {
  if (saved.crates.empty()) saved.crates = {WholeRun(name, saved)};
  ReadCommandLine(saved.metadata, saved.crates.front());  // Release 0.1.0 did not.
  MemberSummaries member{.unknown = UnknownShareOf(saved)};
  for (const Grouping by : groupings) {
    if (by != saved.grouping && by != Grouping::kCrate) return CannotRegroup(name, saved, by);
    member.grouped.push_back(saved);
    if (by != saved.grouping) RegroupByCrate(member.grouped.back());
  }
  return member;
}

absl::StatusOr<MemberSummaries> FromAggregate(std::vector<Summary> runs, const std::string& name,
                                              std::span<const Grouping> groupings) {
  MemberSummaries member;
  for (Summary& run : runs) {
    // What release 0.1.0 saved may be of any number of crates.
    const bool knows_crates = !run.crates.empty();
    if (!knows_crates && run.grouping != groupings.front())
      return CannotRegroup(name, run, groupings.front());
    if (knows_crates) {
      ASSIGN_OR_RETURN(MemberSummaries regrouped, FromSaved(std::move(run), name, groupings));
      run = std::move(regrouped.grouped.front());
    }
    member.whole_runs.push_back(std::move(run));
  }
  return member;
}

}  // namespace

absl::StatusOr<MemberSummaries> SummarizeMember(const ProfileSet& set, size_t index,
                                                std::span<const Grouping> groupings,
                                                const Monitor& monitor) {
  const ProfileSet::Member& member = set.members()[index];
  if (const auto* profile = std::get_if<Profile>(&member)) {
    return FromProfile(*profile, groupings, monitor);
  }
  const ReadOptions options = measureme::MemberOptions(set, monitor);
  const auto* path = std::get_if<std::filesystem::path>(&member);
  ASSIGN_OR_RETURN(SharedSource source, path != nullptr
                                            ? OpenFile(CompleteProfilePath(*path), options)
                                            : std::get<SharedSource>(member));
  ASSIGN_OR_RETURN(const Decompressed input, Decompress(std::move(source), options));
  ASSIGN_OR_RETURN(const bool is_saved, HoldsJson(*input.source));
  if (is_saved) {
    ASSIGN_OR_RETURN(saved::Runs runs, saved::ReadRuns(input.source, options));
    return runs.is_aggregate
               ? FromAggregate(std::move(runs.summaries), set.NameOf(index), groupings)
               : FromSaved(std::move(runs.summaries.front()), set.NameOf(index), groupings);
  }
  ASSIGN_OR_RETURN(const Profile profile, measureme::ReadProfile(input, options));
  return FromProfile(profile, groupings, monitor);
}

}  // namespace perfkit
