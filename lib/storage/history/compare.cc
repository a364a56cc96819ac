// Compares a change, or a stored commit, with its base.

#include <algorithm>

#include "analysis/compare/verdict.h"
#include "analysis/history/comparison.h"
#include "analysis/history/measure.h"
#include "base/containers.h"
#include "base/status.h"
#include "model/diagnostic_codes.h"
#include "perfkit/storage/history_store.h"
#include "storage/history/baseline.h"
#include "storage/history/details.h"

namespace perfkit {
namespace history {
namespace {

constexpr size_t kPastCommits = 60;
constexpr size_t kMostRepeats = 5;  // Of one commit's runs, beyond the base's own.

StoredRuns OfCommit(StoredRuns runs, const std::string& commit) {
  std::erase_if(runs, [&](const StoredRun& run) { return run.stamp.commit != commit; });
  return runs;
}

// The base's runs, and those of the commits before it on the branch that has most of them.
StoredRuns PastOf(const StoredRuns& runs, const std::string& base) {
  StoredRuns past;
  for (const StoredRun& own : OfCommit(runs, base)) {
    StoredRuns of_branch = UpTo(OnBranch(runs, own.stamp.branch), base, kPastCommits);
    if (of_branch.size() > past.size()) past = std::move(of_branch);
  }
  std::map<std::string, size_t> repeats = {{base, kMostRepeats}};
  StoredRuns kept;
  for (StoredRun& run : past) {
    if (++repeats[run.stamp.commit] <= kMostRepeats) kept.push_back(std::move(run));
  }
  Append(kept, OfCommit(runs, base));
  return kept;
}

class Comparing {
 public:
  Comparing(BlobStore& blobs, const HistoryCheckOptions& options)
      : objects_(blobs, options.read),
        comparer_(options.gates, options.removed),
        details_(objects_, diagnostics_, options.removed) {}

  const Objects& objects() const { return objects_; }
  Diagnostics& diagnostics() { return diagnostics_; }
  Details& details() { return details_; }

  // `runs` are all of the change's track.
  absl::Status Add(const StoredRuns& runs, const HistoryComparison::Base& base,
                   const Ledger& change) {
    ASSIGN_OR_RETURN(const Ledger past, objects_.GetRuns(PastOf(runs, base.commit), diagnostics_));
    const auto is_base = [&](const Ledger::Run& run) { return run.stamp.commit == base.commit; };
    if (!change.runs.empty() && std::ranges::any_of(past.runs, is_base))
      comparer_.Add(past, base, change);
    return absl::OkStatus();
  }

  absl::StatusOr<HistoryComparison> Finish(const std::string& commit, bool judges) {
    Comparer::Compared compared = comparer_.Finish();
    HistoryComparison& comparison = compared.comparison;
    comparison.commit = commit;
    for (const size_t index : ByPair(compared.flanks, compared.flanks.size())) {
      ASSIGN_OR_RETURN(const DetailDiff* diff, details_.Between(compared.flanks[index]));
      if (diff == nullptr) continue;
      comparison.rows[index].causes =
          diff->CausesOf(compared.flanks[index].metric, Details::kMostCauses);
      for (const Diagnostic& doubt : diff->Doubts()) {
        if (std::ranges::count(diagnostics_, doubt) == 0) diagnostics_.push_back(doubt);
      }
    }
    Append(comparison.diagnostics, diagnostics_);
    if (judges) RETURN_IF_ERROR(comparer_.Judge(compared));
    if (comparison.rows.empty())
      RETURN_IF_ERROR(CheckEvidence(diagnostics_, "there is nothing to compare"));
    return std::move(comparison);
  }

 private:
  Objects objects_;
  Diagnostics diagnostics_;
  Comparer comparer_;
  Details details_;
};

// By the start of its id, or by any name that git has for it here. Empty if it has no results.
absl::StatusOr<std::string> StoredCommit(const StoredRuns& runs, const std::string& name,
                                         const Monitor& monitor) {
  ASSIGN_OR_RETURN(std::string commit, FindCommit(runs, name));
  if (!commit.empty()) return commit;
  ASSIGN_OR_RETURN(const Git git, Git::Open({}, monitor));
  ASSIGN_OR_RETURN(const std::optional<RunStamp> known, git.Find(name));
  return known ? FindCommit(runs, known->commit) : "";
}

// Results that are labelled otherwise are the usual reason for having none.
absl::StatusOr<Prose> WhatIsStored(const Objects& objects) {
  constexpr size_t kMostNamed = 3;
  ASSIGN_OR_RETURN(StoredRuns all, objects.ListRuns());
  if (all.empty())
    return Prose(objects.blobs().Locate(""),
                 " holds no history; add the results of the base first");
  std::ranges::sort(all, std::greater(), [](const StoredRun& run) { return run.stamp.id; });
  std::map<std::string, std::string> labels;
  for (const StoredRun& run : all) {
    if (labels.size() == kMostNamed || labels.contains(run.track)) continue;
    Diagnostics damage;
    ASSIGN_OR_RETURN(const Ledger ledger, objects.GetRuns({run}, damage));
    labels[run.track] = ledger.runs.empty() ? run.object.key : ledger.track.Label();
  }
  Prose text("the history has only others, such as ");
  for (const auto& [track, label] : labels) text += Cat(label, "; ");
  return Prose(text, "if they are alike, say so with ", remedy::With("name"), ", ",
               remedy::With("machine"), " or ", remedy::With("toolchain"));
}

absl::Status AddChange(const BaselineFinder& finder, Measurement change, Comparing& comparing) {
  const Track& track = change.ledger.track;
  RunStamp& stamp = change.ledger.runs.front().stamp;
  stamp = {.id = NewRunId(), .commit = finder.commit()};
  for (auto& [subject, detail] : change.details)
    comparing.details().Hold(stamp.id, subject, std::move(detail));
  Append(comparing.diagnostics(), change.diagnostics);

  ASSIGN_OR_RETURN(const StoredRuns runs, comparing.objects().ListRuns(Cat(TrackId(track), "/")));
  Prose reason;
  if (runs.empty()) {
    ASSIGN_OR_RETURN(reason, WhatIsStored(comparing.objects()));
  } else {
    const absl::StatusOr<HistoryComparison::Base> base = finder.Find(runs);
    if (base.ok()) return comparing.Add(runs, *base, change.ledger);
    if (!absl::IsNotFound(base.status())) return base.status();
    reason = Prose(base.status());
  }
  comparing.diagnostics().push_back(
      Diagnose("missing_baseline", "there is no baseline for ", track.Label(), ": ", reason));
  return absl::OkStatus();
}

}  // namespace
}  // namespace history

absl::StatusOr<HistoryComparison> HistoryStore::Check(const std::vector<Input>& inputs,
                                                      const HistoryCheckOptions& options) const {
  const Provenance& of = options.of;
  ASSIGN_OR_RETURN(const auto finder, history::BaselineFinder::For(options));
  ASSIGN_OR_RETURN(std::vector<history::Measurement> changes,
                   history::Measure(inputs, {of.name, of.machine, of.toolchain, of.more_is_better},
                                    options.read));
  history::Comparing comparing(*blobs_, options);
  for (history::Measurement& change : changes)
    RETURN_IF_ERROR(history::AddChange(finder, std::move(change), comparing));
  return comparing.Finish(finder.commit(), /*judges=*/true);
}

absl::StatusOr<HistoryComparison> HistoryStore::Diff(const std::string& base,
                                                     const std::string& change,
                                                     const ReadOptions& options) const {
  history::Comparing comparing(*blobs_, {.read = options});
  ASSIGN_OR_RETURN(history::StoredRuns all, comparing.objects().ListRuns());
  ASSIGN_OR_RETURN(const std::string before, history::StoredCommit(all, base, options.monitor));
  ASSIGN_OR_RETURN(const std::string after, history::StoredCommit(all, change, options.monitor));
  if (before.empty() || after.empty())
    return InFile(blobs_->Locate(""), NotFound("there are no results of the commit '",
                                               before.empty() ? base : change, "'"));
  for (const auto& [track, runs] : history::ByTrack(std::move(all))) {
    const history::StoredRuns changed = history::OfCommit(runs, after);
    if (changed.empty() || history::OfCommit(runs, before).empty()) continue;
    ASSIGN_OR_RETURN(const Ledger ledger,
                     comparing.objects().GetRuns(changed, comparing.diagnostics()));
    RETURN_IF_ERROR(comparing.Add(runs, {before, "which was named as the base"}, ledger));
  }
  ASSIGN_OR_RETURN(HistoryComparison comparison, comparing.Finish(after, /*judges=*/false));
  if (comparison.rows.empty())
    return FailedPrecondition(
        "the two commits have no results of one kind, name, machine and toolchain");
  return comparison;
}

}  // namespace perfkit
