// Keeps the summaries of the profiles that a site was asked for lately.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>

#include "absl/status/statusor.h"
#include "perfkit/analysis/site_summary.h"
#include "perfkit/base/monitor.h"
#include "perfkit/base/read_options.h"
#include "perfkit/model/summary.h"
#include "perfkit/storage/profile_id.h"
#include "perfkit/storage/profile_store.h"

namespace perfkit {

struct CachedSummary {
  SiteSummary site_summary;  // With the caller's metric.
  // The full results, sections included. Never null, and shared with the cache and other callers.
  std::shared_ptr<const Summary> summary;
};

struct SummaryCacheOptions {
  // In profiles. The least recently used one goes first, and 0 keeps none.
  size_t capacity = 1000;
  // For every load, so that a result does not depend on who asked first. Its monitor is not used.
  ReadOptions read;
};

struct CacheStatistics {
  uint64_t hits = 0;    // Calls that got a result which an earlier or concurrent call loaded.
  uint64_t misses = 0;  // All other calls.
  size_t entries = 0;

  bool operator==(const CacheStatistics&) const = default;
};

// Every call is safe from many threads. Entries are keyed by the id as asked, so one without a
// collection keeps its result when a higher collection is stored, until Forget.
//
// Do not use it in a child that was forked while another thread was in a call: the child would wait
// for a load that nobody finishes. Make a new store and cache there.
class SummaryCache {
 public:
  explicit SummaryCache(ProfileStore store, const SummaryCacheOptions& options = {});
  SummaryCache(SummaryCache&&) noexcept;
  SummaryCache& operator=(SummaryCache&&) noexcept;
  ~SummaryCache();

  // Nothing when the profile is not stored. Neither that nor a failure is kept. Concurrent calls
  // for one id share one load, and cancelling one of them does not fail the others. `metric` is as
  // for ToSiteSummary.
  absl::StatusOr<std::optional<CachedSummary>> Get(const ProfileId& id,
                                                   std::optional<double> metric = std::nullopt,
                                                   const Monitor& monitor = {});

  // Makes the next Get load afresh, as after the profile was replaced or removed.
  void Forget(const ProfileId& id);

  CacheStatistics statistics() const;

 private:
  class State;
  std::unique_ptr<State> state_;
};

}  // namespace perfkit
