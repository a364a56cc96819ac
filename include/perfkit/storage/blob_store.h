// Named runs of bytes, in a folder or a bucket.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "perfkit/base/monitor.h"
#include "perfkit/base/read_options.h"
#include "perfkit/base/source.h"

namespace perfkit {

struct BlobInfo {
  std::string key;
  uint64_t size = 0;

  bool operator==(const BlobInfo&) const = default;
};

struct PutOptions {
  // Lets anyone read the object. A local store ignores it.
  bool public_read = false;
  // On AWS itself, use the class INTELLIGENT_TIERING unless the store was opened with another.
  bool tiered = false;
  Monitor monitor;
};

// open_store.h opens the built-in stores, and an embedder may write another. Every method must be
// safe from many threads at once. The built-in stores refuse a key that fails CheckKey.
class BlobStore {
 public:
  BlobStore() = default;
  BlobStore(const BlobStore&) = delete;
  BlobStore& operator=(const BlobStore&) = delete;
  virtual ~BlobStore() = default;

  // The path or URL of `key`, or of the store for "". It holds no secret.
  virtual std::string Locate(std::string_view key) const = 0;

  // Whether objects are files on this machine, so that compressing them saves no transfer.
  virtual bool is_local() const { return false; }

  // Streams `bytes` in constant memory. The object appears whole, replacing any older one, or the
  // older one stays as it was.
  virtual absl::Status Put(std::string_view key, const Source& bytes,
                           const PutOptions& options) = 0;

  // Null when `key` is not stored. A remote object is downloaded now, into memory when small and a
  // temporary file when not. The result outlives the store, and a later Put does not change it.
  virtual absl::StatusOr<SharedSource> Get(std::string_view key, const ReadOptions& options) = 0;

  virtual absl::StatusOr<bool> Exists(std::string_view key, const Monitor& monitor) = 0;

  // The objects whose keys start with `prefix`, sorted by key.
  virtual absl::StatusOr<std::vector<BlobInfo>> List(std::string_view prefix,
                                                     const Monitor& monitor) = 0;

  // Removing what is not stored succeeds.
  virtual absl::Status Remove(std::string_view key, const Monitor& monitor) = 0;
};

// A key is at most 1,024 bytes of UTF-8 without control characters: names of 1 to 255 bytes, none
// of them "." or "..", joined by "/". So it means the same in every store, and stays inside it.
absl::Status CheckKey(std::string_view key);

}  // namespace perfkit
