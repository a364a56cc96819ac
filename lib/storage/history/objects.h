// A history's objects and their keys. docs/formats.md has the layout.
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "analysis/history/order.h"
#include "model/ledger.h"
#include "perfkit/model/diagnostic.h"
#include "perfkit/storage/blob_store.h"

namespace perfkit::history {

inline constexpr std::string_view kRunsFolder = "history/v1/runs/";
inline constexpr std::string_view kPacksFolder = "history/v1/packs/";
inline constexpr std::string_view kDetailsFolder = "history/v1/details/";

// A run as its key tells it, so that a listing is enough to choose among them.
struct StoredRun {
  BlobInfo object;
  std::string track;  // As TrackId gives it.
  RunStamp stamp;     // With its first parent only.
};
using StoredRuns = std::vector<StoredRun>;

std::string TrackId(const Track& track);
std::string NewRunId();
// In seconds since the Unix epoch. Nothing if that is no id.
std::optional<uint64_t> TimeOfRunId(std::string_view id);

// "TRACK/BRANCH/", under either folder.
std::string ShelfOf(const std::string& track, const std::string& branch);
absl::StatusOr<std::string> RunKey(const Track& track, const RunStamp& stamp);
std::string DetailKey(const std::string& run_id, const std::string& subject);
std::string RunIdOfDetail(const std::string& key);

std::map<std::string, StoredRuns> ByTrack(StoredRuns runs);
StoredRuns OnBranch(StoredRuns runs, const std::string& branch);
CommitOrder OrderOf(const StoredRuns& runs);
// Those of the `count` commits that end with `last`, or with the latest if that is empty.
StoredRuns UpTo(StoredRuns runs, const std::string& last, size_t count);
// "main" or "master", or else the one with most runs.
std::string MainBranchOf(const StoredRuns& runs);
// The one commit that is `name` or starts with it. Empty if there is none.
absl::StatusOr<std::string> FindCommit(const StoredRuns& runs, const std::string& name);

class Objects {
 public:
  Objects(BlobStore& blobs, ReadOptions options);

  BlobStore& blobs() const { return *blobs_; }
  const ReadOptions& options() const { return options_; }
  const Monitor& monitor() const { return options_.monitor; }

  // Sorted by key. `prefix` follows kRunsFolder.
  absl::StatusOr<StoredRuns> ListRuns(std::string_view prefix = "") const;

  // These compress.
  absl::Status Put(const std::string& key, std::string_view text, bool public_read) const;
  absl::Status Put(const std::string& key, const Ledger& ledger, bool public_read) const;

  // Several at once. One that is damaged or gone is absent, and named in `diagnostics`.
  absl::StatusOr<std::vector<std::optional<Ledger>>> Get(std::span<const std::string> keys,
                                                         Diagnostics& diagnostics) const;
  // The same, merged. They are of one track.
  absl::StatusOr<Ledger> GetRuns(const StoredRuns& runs, Diagnostics& diagnostics) const;

 private:
  BlobStore* blobs_;
  ReadOptions options_;
};

// OK, and a diagnostic, if `error` is the fault of an object. Otherwise the error.
absl::Status NoteDamage(const absl::Status& error, Diagnostics& diagnostics);

}  // namespace perfkit::history
