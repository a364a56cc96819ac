// Self-profiles by id, laid out in a blob store as rustc-perf does.
#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "absl/status/statusor.h"
#include "perfkit/base/compression.h"
#include "perfkit/base/monitor.h"
#include "perfkit/base/read_options.h"
#include "perfkit/base/sink.h"
#include "perfkit/base/source.h"
#include "perfkit/base/table.h"
#include "perfkit/parsers/profile.h"
#include "perfkit/storage/blob_store.h"
#include "perfkit/storage/profile_id.h"

namespace perfkit {

struct ProfileStoreOptions {
  // Remote objects are always snappy-framed. Local ones are plain, as rustc-perf's own reader
  // expects, unless this is set. Reading takes either.
  bool compress_local = false;
  bool public_read = false;
};

struct StoredProfile {
  ProfileId id;
  std::string key;
  uint64_t size = 0;  // As stored, so after any compression.

  bool operator==(const StoredProfile&) const = default;
};

// An empty field matches all.
struct ProfileFilter {
  std::string artifact;
  std::string benchmark;
};

struct ProfileFile {
  ProfileId id;
  std::filesystem::path path;
};

struct BatchOptions {
  // Transfers at once, or 0 for one per processor. They mostly wait, so more do no harm.
  size_t threads = 8;
  // Its monitor counts profiles.
  ReadOptions read;
};

// Cheap to copy, and every call is safe from many threads. "Not stored" is an empty result,
// never an error.
class ProfileStore {
 public:
  // `blobs` must not be null.
  explicit ProfileStore(std::shared_ptr<BlobStore> blobs, const ProfileStoreOptions& options = {})
      : blobs_(std::move(blobs)), options_(options) {}

  BlobStore& blobs() const { return *blobs_; }

  // Replaces any profile with that id. The input may be compressed. Anything but a whole profile is
  // kDataLoss, whatever `options.recover` says, and leaves the store as it was.
  absl::StatusOr<StoredProfile> Put(const ProfileId& id, SharedSource profile,
                                    const ReadOptions& options = {}) const;

  // The bytes that rustc wrote: unpacked, but not parsed.
  absl::StatusOr<std::optional<Decompressed>> GetRaw(const ProfileId& id,
                                                     const ReadOptions& options = {}) const;

  absl::StatusOr<std::optional<Profile>> Get(const ProfileId& id,
                                             const ReadOptions& options = {}) const;

  // Sorted by id. Objects that are not named like profiles are left out.
  absl::StatusOr<std::vector<StoredProfile>> List(const ProfileFilter& filter = {},
                                                  const Monitor& monitor = {}) const;

  // The key that was removed. Unlike a read, this never falls back to the key without a thread
  // count, since that is another id's too.
  absl::StatusOr<std::optional<std::string>> Remove(const ProfileId& id,
                                                    const Monitor& monitor = {}) const;

  // One result per file, in order: a bad one does not stop the others. Only cancellation fails the
  // whole call.
  absl::StatusOr<std::vector<absl::StatusOr<StoredProfile>>> PutMany(
      std::span<const ProfileFile> files, const BatchOptions& options = {}) const;

  // Calls `take` with each id's index and result, in order and on the caller's thread, while the
  // next few load. An error from `take` ends the call.
  using Taker = std::function<absl::Status(size_t, absl::StatusOr<std::optional<Profile>>)>;
  absl::Status GetMany(std::span<const ProfileId> ids, const Taker& take,
                       const BatchOptions& options = {}) const;

 private:
  std::shared_ptr<BlobStore> blobs_;
  ProfileStoreOptions options_;
};

// One row per profile. The columns of the other layout are missing in it.
Table ToTable(std::span<const StoredProfile> profiles);

// `format_version`, and those rows as `profiles`.
absl::Status WriteStoredProfilesJson(std::span<const StoredProfile> profiles, Sink& sink);

}  // namespace perfkit
