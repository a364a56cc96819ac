#include "perfkit/storage/summary_cache.h"

#include <chrono>
#include <condition_variable>
#include <list>
#include <map>
#include <mutex>
#include <utility>

#include "absl/cleanup/cleanup.h"
#include "base/status.h"
#include "perfkit/analysis/summarize.h"

namespace perfkit {
namespace {

using SharedSummary = std::shared_ptr<const Summary>;
// Null when the profile is not stored.
using Outcome = absl::StatusOr<SharedSummary>;

bool HasSummary(const Outcome& outcome) { return outcome.ok() && *outcome != nullptr; }

class RecentSummaries {
 public:
  explicit RecentSummaries(size_t capacity) : capacity_(capacity) {}

  // Null if it is not there. Otherwise it becomes the most recent.
  SharedSummary Find(const ProfileId& id) {
    const auto found = places_.find(id);
    if (found == places_.end()) return nullptr;
    entries_.splice(entries_.begin(), entries_, found->second);
    return found->second->second;
  }

  // `id` must not be there.
  void Add(const ProfileId& id, SharedSummary summary) {
    // In this order, running out of memory leaves the list and the map in step.
    Entries added = {{id, std::move(summary)}};
    places_.emplace(id, added.begin());
    entries_.splice(entries_.begin(), added);
    if (entries_.size() > capacity_) Remove(entries_.back().first);
  }

  void Remove(const ProfileId& id) {
    if (const auto place = places_.extract(id)) entries_.erase(place.mapped());
  }

  size_t size() const { return entries_.size(); }

 private:
  using Entries = std::list<std::pair<ProfileId, SharedSummary>>;

  size_t capacity_;
  Entries entries_;  // Most recently used first.
  std::map<ProfileId, Entries::iterator> places_;
};

}  // namespace

class SummaryCache::State {
 public:
  State(ProfileStore store, const SummaryCacheOptions& options)
      : store_(std::move(store)), read_(options.read), recent_(options.capacity) {}

  Outcome Get(const ProfileId& id, const Monitor& monitor) {
    std::unique_lock lock(mutex_);
    Outcome outcome = recent_.Find(id);
    while (!HasSummary(outcome)) {
      const auto running = loads_.find(id);
      if (running == loads_.end()) {
        ++misses_;
        return Lead(id, monitor, lock);
      }
      outcome = Follow(running->second, monitor, lock);
      // That another caller gave up is no answer for this one.
      if (!absl::IsCancelled(outcome.status()) || monitor.cancel.cancelled()) break;
      outcome = recent_.Find(id);
    }
    ++(HasSummary(outcome) ? hits_ : misses_);
    return outcome;
  }

  void Forget(const ProfileId& id) {
    const std::scoped_lock lock(mutex_);
    recent_.Remove(id);
    loads_.erase(id);
  }

  CacheStatistics statistics() const {
    const std::scoped_lock lock(mutex_);
    return {hits_, misses_, recent_.size()};
  }

 private:
  // Empty while it runs.
  using Load = std::shared_ptr<std::optional<Outcome>>;

  // Loads without the lock, for this caller and any who come meanwhile.
  Outcome Lead(const ProfileId& id, const Monitor& monitor, std::unique_lock<std::mutex>& lock) {
    const Load load = std::make_shared<std::optional<Outcome>>();
    loads_.emplace(id, load);
    absl::Cleanup on_exception = [&] { Publish(id, load, absl::CancelledError()); };
    lock.unlock();
    Outcome outcome = Analyse(id, monitor);
    std::move(on_exception).Cancel();
    Publish(id, load, outcome);
    return outcome;
  }

  void Publish(const ProfileId& id, const Load& load, const Outcome& outcome) {
    const std::scoped_lock lock(mutex_);
    *load = outcome;
    finished_.notify_all();
    // After Forget, this load may have read what was replaced.
    const auto listed = loads_.find(id);
    if (listed == loads_.end() || listed->second != load) return;
    loads_.erase(listed);
    if (HasSummary(outcome)) recent_.Add(id, *outcome);
  }

  // NOLINTNEXTLINE(performance-unnecessary-value-param): the map's copy goes while this waits.
  Outcome Follow(Load load, const Monitor& monitor, std::unique_lock<std::mutex>& lock) {
    constexpr std::chrono::milliseconds kCancelCheck(20);
    while (!finished_.wait_for(lock, kCancelCheck, [&] { return load->has_value(); })) {
      RETURN_IF_ERROR(monitor.Check());
    }
    return **load;
  }

  Outcome Analyse(const ProfileId& id, const Monitor& monitor) const {
    ReadOptions options = read_;
    options.monitor = monitor;
    ASSIGN_OR_RETURN(const std::optional<Profile> profile, store_.Get(id, options));
    if (!profile) return nullptr;
    ASSIGN_OR_RETURN(Summary summary, Summarize(*profile, {.monitor = monitor}));
    return std::make_shared<const Summary>(std::move(summary));
  }

  const ProfileStore store_;
  const ReadOptions read_;

  mutable std::mutex mutex_;
  std::condition_variable finished_;
  RecentSummaries recent_;
  std::map<ProfileId, Load> loads_;
  uint64_t hits_ = 0;
  uint64_t misses_ = 0;
};

SummaryCache::SummaryCache(ProfileStore store, const SummaryCacheOptions& options)
    : state_(std::make_unique<State>(std::move(store), options)) {}
SummaryCache::SummaryCache(SummaryCache&&) noexcept = default;
SummaryCache& SummaryCache::operator=(SummaryCache&&) noexcept = default;
SummaryCache::~SummaryCache() = default;

absl::StatusOr<std::optional<CachedSummary>> SummaryCache::Get(const ProfileId& id,
                                                               std::optional<double> metric,
                                                               const Monitor& monitor) {
  ASSIGN_OR_RETURN(const SharedSummary summary, state_->Get(id, monitor));
  if (summary == nullptr) return std::nullopt;
  return CachedSummary{ToSiteSummary(*summary, metric), summary};
}

void SummaryCache::Forget(const ProfileId& id) { state_->Forget(id); }

CacheStatistics SummaryCache::statistics() const { return state_->statistics(); }

}  // namespace perfkit
