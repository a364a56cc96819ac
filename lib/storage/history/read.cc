// Reads a whole branch, to show its changes or to prune what they do not need.

#include <algorithm>
#include <set>

#include "absl/time/clock.h"
#include "analysis/compare/verdict.h"
#include "base/status.h"
#include "perfkit/storage/history_store.h"
#include "storage/history/details.h"
#include "storage/history/packs.h"

namespace perfkit {
namespace history {
namespace {

std::set<std::string> BranchesOf(const StoredRuns& runs) {
  std::set<std::string> branches;
  for (const StoredRun& run : runs) branches.insert(run.stamp.branch);
  return branches;
}

absl::StatusOr<StoredRuns> ListSomeRuns(const Objects& objects) {
  ASSIGN_OR_RETURN(StoredRuns runs, objects.ListRuns());
  if (runs.empty())
    return InFile(objects.blobs().Locate(""), NotFound("there is no history in this store"));
  return runs;
}

// `runs` are a branch's. There is a ledger for each track that has a sound one among those wanted.
absl::StatusOr<std::vector<Ledger>> ReadBranch(const Objects& objects, const StoredRuns& runs,
                                               size_t last, const std::vector<BlobInfo>& packs,
                                               Diagnostics& diagnostics) {
  std::map<std::string, StoredRuns> all = ByTrack(runs);
  std::vector<Ledger> ledgers;
  for (const auto& [track, wanted] : last == 0 ? all : ByTrack(UpTo(runs, "", last))) {
    ASSIGN_OR_RETURN(Ledger ledger, ReadShelf(objects, all[track], wanted, packs, diagnostics));
    if (!ledger.runs.empty()) ledgers.push_back(std::move(ledger));
  }
  return ledgers;
}

absl::Status Narrow(std::vector<Ledger>& ledgers, const HistoryQuery& query) {
  std::vector<std::string> labels(ledgers.size());
  std::ranges::transform(ledgers, labels.begin(),
                         [](const Ledger& ledger) { return ledger.track.Label(); });
  std::erase_if(ledgers, [&](const Ledger& ledger) {
    return (!query.machine.empty() && ledger.track.machine != query.machine) ||
           (!query.toolchain.empty() && ledger.track.toolchain != query.toolchain);
  });
  if (!ledgers.empty()) return absl::OkStatus();
  return NotFound("no results are of that machine and toolchain; there are ", SomeOf(labels));
}

// Adds the ids of the runs on a branch whose details must stay.
absl::Status AddKept(const Objects& objects, const StoredRuns& runs, size_t keep,
                     const std::vector<BlobInfo>& packs, std::set<std::string>& kept) {
  for (const auto& [track, of_track] : ByTrack(runs)) {
    for (const StoredRun& run : UpTo(of_track, "", keep)) kept.insert(run.stamp.id);
  }
  Diagnostics damage;
  ASSIGN_OR_RETURN(const std::vector<Ledger> ledgers, ReadBranch(objects, runs, 0, packs, damage));
  RETURN_IF_ERROR(CheckEvidence(damage, "nothing was pruned, since a change could be missed"));
  ASSIGN_OR_RETURN(const Trends trends, FindTrends(ledgers, {.threads = objects.options().threads,
                                                             .monitor = objects.monitor()}));
  for (const Flanks& flanks : trends.flanks) {
    if (flanks.metric.is_main) kept.insert({flanks.base_run, flanks.last_run});
  }
  return absl::OkStatus();
}

}  // namespace
}  // namespace history

absl::StatusOr<History> HistoryStore::Read(const HistoryQuery& query) const {
  const history::Objects objects(*blobs_, query.read);
  ASSIGN_OR_RETURN(const history::StoredRuns all, history::ListSomeRuns(objects));
  const std::string branch = query.branch.empty() ? history::MainBranchOf(all) : query.branch;
  const history::StoredRuns runs = history::OnBranch(all, branch);
  if (runs.empty()) {
    const std::set<std::string> branches = history::BranchesOf(all);
    return NotFound("there are no results of the branch '", branch, "', only of ",
                    SomeOf(std::vector(branches.begin(), branches.end())));
  }
  ASSIGN_OR_RETURN(const std::vector<BlobInfo> packs,
                   blobs_->List(history::kPacksFolder, objects.monitor()));
  Diagnostics diagnostics;
  ASSIGN_OR_RETURN(std::vector<Ledger> ledgers,
                   history::ReadBranch(objects, runs, query.last, packs, diagnostics));
  if (ledgers.empty()) return CheckEvidence(diagnostics, "there is nothing to show");
  RETURN_IF_ERROR(history::Narrow(ledgers, query));
  ASSIGN_OR_RETURN(history::Trends trends,
                   history::FindTrends(ledgers, {query.series, query.measures, query.least_percent,
                                                 query.read.threads, objects.monitor()}));

  History& read = trends.history;
  history::Details details(objects, diagnostics);
  for (const size_t index : history::ByPair(trends.flanks, query.explained)) {
    ASSIGN_OR_RETURN(const history::DetailDiff* diff, details.Between(trends.flanks[index]));
    if (diff == nullptr) continue;
    const auto& [series, change] = read.findings[index];
    read.series[series].changes[change].causes =
        diff->CausesOf(trends.flanks[index].metric, history::Details::kMostCauses);
  }
  read.branch = branch;
  read.diagnostics = std::move(diagnostics);
  return std::move(read);
}

absl::StatusOr<HistoryPruning> HistoryStore::Prune(const HistoryPruneOptions& options) const {
  constexpr uint64_t kDay = uint64_t{24} * 3600;
  const history::Objects objects(*blobs_, options.read);
  ASSIGN_OR_RETURN(const std::vector<BlobInfo> details,
                   blobs_->List(history::kDetailsFolder, objects.monitor()));
  ASSIGN_OR_RETURN(const history::StoredRuns all, history::ListSomeRuns(objects));
  ASSIGN_OR_RETURN(const std::vector<BlobInfo> packs,
                   blobs_->List(history::kPacksFolder, objects.monitor()));
  std::set<std::string> kept;
  for (const std::string& branch : history::BranchesOf(all))
    RETURN_IF_ERROR(
        history::AddKept(objects, history::OnBranch(all, branch), options.keep, packs, kept));
  std::set<std::string> listed;
  for (const history::StoredRun& run : all) listed.insert(run.stamp.id);

  HistoryPruning pruning{.is_dry_run = options.dry_run};
  const auto now = static_cast<uint64_t>(absl::ToUnixSeconds(absl::Now()));
  for (const BlobInfo& detail : details) {
    const std::string run = history::RunIdOfDetail(detail.key);
    // A detail without its run is of a writer that was killed, or of one that is still at work.
    const bool is_abandoned = history::TimeOfRunId(run).value_or(now) + kDay < now;
    if (listed.contains(run) ? kept.contains(run) : !is_abandoned) continue;
    if (!options.dry_run) RETURN_IF_ERROR(blobs_->Remove(detail.key, objects.monitor()));
    pruning.removed.push_back(detail);
  }
  return pruning;
}

}  // namespace perfkit
