#include "storage/history/details.h"

#include <algorithm>
#include <numeric>

#include "base/status.h"
#include "model/diagnostic_codes.h"

namespace perfkit::history {
namespace {

std::string PairOf(const Flanks& flanks) {
  return Cat(flanks.base_run, " ", flanks.last_run, " ", flanks.metric.subject);
}

}  // namespace

void Details::Hold(const std::string& run_id, const std::string& subject, std::string detail) {
  held_[DetailKey(run_id, subject)] = OwnBytes(std::move(detail), "the change");
}

absl::StatusOr<SharedSource> Details::Get(const std::string& run_id,
                                          const std::string& subject) const {
  const std::string key = DetailKey(run_id, subject);
  if (const auto held = held_.find(key); held != held_.end()) return held->second;
  ASSIGN_OR_RETURN(SharedSource stored, objects_->blobs().Get(key, objects_->options()));
  // A run of a single command has its detail under no subject.
  return stored != nullptr || subject.empty() ? stored : Get(run_id, "");
}

absl::StatusOr<const DetailDiff*> Details::Between(const Flanks& flanks) {
  if (!KeepsDetail(flanks.harness) || flanks.base_run.empty() || flanks.last_run.empty())
    return nullptr;
  if (std::exchange(latest_pair_, PairOf(flanks)) == PairOf(flanks))
    return latest_ ? &*latest_ : nullptr;
  latest_.reset();
  ASSIGN_OR_RETURN(SharedSource base, Get(flanks.base_run, flanks.metric.subject));
  ASSIGN_OR_RETURN(SharedSource last, Get(flanks.last_run, flanks.metric.subject));
  if (base == nullptr || last == nullptr) {
    if (FindDiagnostic(*diagnostics_, "pruned_detail") == nullptr) {
      diagnostics_->push_back(Diagnose(
          "pruned_detail", "the detail of a commit was pruned, so nothing tells what moved inside ",
          flanks.metric.name, ", or whether both sides were measured alike"));
    }
    return nullptr;
  }
  auto diff = DetailDiff::Between(flanks.harness, std::move(base), std::move(last), removed_,
                                  objects_->options());
  RETURN_IF_ERROR(NoteDamage(diff.status(), *diagnostics_));
  if (!diff.ok()) return nullptr;
  return &latest_.emplace(*std::move(diff));
}

std::vector<size_t> ByPair(const std::vector<Flanks>& flanks, size_t count) {
  std::vector<size_t> order(std::min(count, flanks.size()));
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, {}, [&](size_t index) { return PairOf(flanks[index]); });
  return order;
}

}  // namespace perfkit::history
