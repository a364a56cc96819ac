// Self-profiles, through to every view.

#include <array>

#include "fuzz/checks.h"
#include "fuzz/results.h"
#include "perfkit/analysis/call_tree.h"
#include "perfkit/analysis/event_table.h"
#include "perfkit/analysis/summarize.h"
#include "perfkit/base/table_writer.h"
#include "perfkit/render/report.h"
#include "perfkit/render/schedule.h"
#include "perfkit/render/trace.h"

namespace perfkit::fuzz {
namespace {

// For the views that may refuse a profile.
void WriteIfAccepted(const Writer& write, bool is_json = false) {
  StringSink output;
  if (!Accepted(write(output))) return;
  const auto copy = [&](Sink& sink) { return sink.Write(output.bytes()); };
  is_json ? WrittenJson(copy) : WrittenText(copy);
}

void Groupings(const Profile& profile, const Summary& summary) {
  for (const Grouping by :
       {Grouping::kItem, Grouping::kModule, Grouping::kCrate, Grouping::kThread}) {
    const absl::StatusOr<Summary> grouped = Summarize(profile, {.by = by});
    if (!Accepted(grouped.status())) continue;
    Require(grouped->Totals().self_time == summary.Totals().self_time, NameOf(by));
  }
}

void Tables(const Profile& /*profile*/, const Summary& summary) { CheckSummary(summary); }

void Events(const Profile& profile, const Summary& /*summary*/) {
  auto reader = EventTableReader::Create(profile, {.nesting = true, .batch_rows = 7});
  if (!Accepted(reader.status())) return;
  uint64_t rows = 0;
  while (rows < profile.event_count()) {
    const absl::StatusOr<Table> batch = reader->Next();
    if (!Accepted(batch.status())) return;
    Require(batch->row_count() > 0);
    rows += batch->row_count();
    WrittenJson([&](Sink& sink) { return WriteTable(*batch, {Format::kJson}, sink); });
  }
  Require(rows == profile.event_count() && Must(reader->Next()).row_count() == 0);
}

void Stacks(const Profile& profile, const Summary& summary) {
  const CallTree tree = Must(BuildCallTree(profile));
  Require(tree.InclusiveCosts().front() == summary.total_time);
  CheckCallTree(tree);
}

void ChromeTrace(const Profile& profile, const Summary& /*summary*/) {
  WriteIfAccepted(
      [&](Sink& sink) { return WriteTrace(profile, {.collapse_threads = true}, sink).status(); },
      /*is_json=*/true);
}

void TrimmedTraces(const Profile& profile, const Summary& /*summary*/) {
  constexpr uint64_t kSize = 700;
  for (const TraceFormat format : {TraceFormat::kChrome, TraceFormat::kPerfetto}) {
    StringSink trace;
    if (!Accepted(WriteTrace(profile, {.format = format, .max_size = kSize}, trace).status())) {
      continue;
    }
    Require(trace.bytes().size() <= kSize);
  }
}

void Schedule(const Profile& profile, const Summary& /*summary*/) {
  WriteIfAccepted(
      [&](Sink& sink) { return WriteSchedule(profile, {.base = profile}, sink).status(); });
}

void Report(const Profile& profile, const Summary& /*summary*/) {
  ProfileSet twice = profile;
  twice.Add(profile);
  WriteIfAccepted([&](Sink& sink) {
    return WriteReport(twice, {.base = profile, .threads = 1}, sink).status();
  });
}

constexpr std::array kViews = {Groupings,   Tables,        Events,   Stacks,
                               ChromeTrace, TrimmedTraces, Schedule, Report};

}  // namespace

void TestOneInput(std::string_view input) {
  auto profile = Profile::Read(BorrowBytes(input), {.limits = kSmallLimits});
  if (!Accepted(profile.status())) {
    profile = Profile::Read(BorrowBytes(input), {.recover = true, .limits = kSmallLimits});
    if (!Accepted(profile.status())) return;
    Require(!profile->diagnostics().empty(), "recovery must say what it left out");
  }
  const absl::StatusOr<Summary> summary = Summarize(*profile);
  if (!Accepted(summary.status())) return;
  Require(summary->event_count == profile->event_count());

  // All views together are slow, so the process id picks one. An id of 0 picks all.
  const uint32_t pick = profile->metadata() ? profile->metadata()->process_id : 0;
  for (size_t view = 0; view < kViews.size(); ++view) {
    if (pick == 0 || pick % kViews.size() == view) kViews[view](*profile, *summary);
  }
}

}  // namespace perfkit::fuzz
