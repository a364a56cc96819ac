#include <algorithm>

#include "absl/time/clock.h"
#include "analysis/compare/verdict.h"
#include "analysis/history/measure.h"
#include "base/containers.h"
#include "base/status.h"
#include "base/text/utf8.h"
#include "model/diagnostic_codes.h"
#include "perfkit/storage/history_store.h"
#include "storage/history/git.h"
#include "storage/history/packs.h"

namespace perfkit {
namespace history {
namespace {

absl::StatusOr<RunStamp> StampFor(const HistoryAddOptions& options, Diagnostics& diagnostics) {
  constexpr uint64_t kLatestTime = 9'999'999'999;
  if (options.time > kLatestTime)
    return InvalidArgument(remedy::Named("time"),
                           " is in seconds since 1970, and this is too many");
  const Provenance& of = options.of;
  ASSIGN_OR_RETURN(const Git git, Git::Open(of.repository, options.read.monitor));
  ASSIGN_OR_RETURN(const std::optional<RunStamp> known,
                   git.Find(of.commit.empty() ? "HEAD" : of.commit));
  if (!known && of.commit.empty())
    return FailedPrecondition("git knows no commit here; name the one that was measured with ",
                              remedy::With("commit"));
  ASSIGN_OR_RETURN(const bool has_edits, of.commit.empty() ? git.HasEdits() : false);
  if (has_edits) {
    diagnostics.push_back(
        Diagnose("uncommitted_edits",
                 "the results are stored as HEAD's, but the checkout has edits "
                 "that are not committed; if those do not matter, name the commit with ",
                 remedy::With("commit")));
  }
  RunStamp stamp = known.value_or(RunStamp{
      .commit = of.commit, .time = static_cast<uint64_t>(absl::ToUnixSeconds(absl::Now()))});
  stamp.time = options.time.value_or(stamp.time);
  if (!of.parents.empty()) stamp.parents.clear();
  for (const std::string& name : of.parents) {
    ASSIGN_OR_RETURN(const std::optional<RunStamp> parent, git.Find(name));
    stamp.parents.push_back(parent ? parent->commit : ToValidUtf8(name));
  }
  stamp.branch = options.branch;
  if (stamp.branch.empty() && known) {
    ASSIGN_OR_RETURN(stamp.branch, git.BranchOf(stamp.commit));
  }
  stamp.branch = stamp.branch.empty() ? "main" : ToValidUtf8(stamp.branch);
  stamp.commit = ToValidUtf8(stamp.commit);
  return stamp;
}

// Two runs of a commit count as repeats, whose median neither command would have given.
absl::Status CheckRepeatsItself(const Objects& objects, const Ledger& ledger,
                                const std::string& commit) {
  if (ledger.track.harness != Harness::kValgrind) return absl::OkStatus();
  ASSIGN_OR_RETURN(StoredRuns runs, objects.ListRuns(Cat(TrackId(ledger.track), "/")));
  std::erase_if(runs, [&](const StoredRun& run) { return run.stamp.commit != commit; });
  Diagnostics damage;  // That is for whoever reads them.
  ASSIGN_OR_RETURN(const Ledger earlier, objects.GetRuns(runs, damage));
  for (const Metric& metric : ledger.metrics) {
    const auto namesake = std::ranges::find(earlier.metrics, metric.Key(), &Metric::Key);
    if (namesake == earlier.metrics.end() || namesake->subject == metric.subject) continue;
    return FailedPrecondition(
        "this commit has results of '", namesake->subject, "' under the same name as those of '",
        metric.subject, "'; add both in one call, or give each its own ", remedy::Named("name"));
  }
  return absl::OkStatus();
}

// The run goes last, so whoever finds it finds its details too.
absl::Status Keep(const Objects& objects, const Measurement& measurement, bool public_read,
                  Diagnostics& diagnostics) {
  const Ledger& ledger = measurement.ledger;
  const RunStamp& stamp = ledger.runs.front().stamp;
  ASSIGN_OR_RETURN(const std::string key, RunKey(ledger.track, stamp));
  for (const auto& [subject, detail] : measurement.details)
    RETURN_IF_ERROR(objects.Put(DetailKey(stamp.id, subject), detail, public_read));
  RETURN_IF_ERROR(objects.Put(key, ledger, public_read));
  if (!HasTurnToPack(stamp.id)) return absl::OkStatus();
  const absl::Status packed =
      RefreshPacks(objects, ShelfOf(TrackId(ledger.track), stamp.branch), public_read);
  if (packed.ok() || absl::IsCancelled(packed)) return packed;
  diagnostics.push_back(Diagnose(
      "not_packed", "the results are stored, but reading the history will take longer: ", packed));
  return absl::OkStatus();
}

}  // namespace
}  // namespace history

absl::StatusOr<HistoryAddition> HistoryStore::Add(const std::vector<Input>& inputs,
                                                  const HistoryAddOptions& options) const {
  const Provenance& of = options.of;
  Diagnostics diagnostics;
  ASSIGN_OR_RETURN(RunStamp stamp, history::StampFor(options, diagnostics));
  ASSIGN_OR_RETURN(std::vector<history::Measurement> measurements,
                   history::Measure(inputs, {of.name, of.machine, of.toolchain, of.more_is_better},
                                    options.read));
  HistoryAddition addition{stamp.commit, stamp.branch, stamp.time};
  addition.diagnostics = std::move(diagnostics);
  for (const history::Measurement& each : measurements)
    Append(addition.diagnostics, each.diagnostics);
  RETURN_IF_ERROR(CheckEvidence(addition.diagnostics,
                                "these results would be a false baseline, so nothing was stored"));

  const history::Objects objects(*blobs_, options.read);
  for (const history::Measurement& each : measurements)
    RETURN_IF_ERROR(history::CheckRepeatsItself(objects, each.ledger, stamp.commit));
  for (history::Measurement& each : measurements) {
    Ledger& ledger = each.ledger;
    stamp.id = history::NewRunId();
    ledger.runs.front().stamp = stamp;
    RETURN_IF_ERROR(history::Keep(objects, each, options.public_read, addition.diagnostics));
    for (size_t i = 0; i < ledger.metrics.size(); ++i)
      addition.figures.emplace_back(ledger.metrics[i].In(ledger.track),
                                    ledger.runs.front().values[i]);
  }
  return addition;
}

}  // namespace perfkit
