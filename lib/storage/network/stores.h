// The two kinds of remote store.
#pragma once

#include <memory>
#include <string_view>

#include "absl/status/statusor.h"
#include "perfkit/storage/open_store.h"

namespace perfkit::storage {

// For s3:// and gs://.
absl::StatusOr<std::shared_ptr<BlobStore>> OpenBucketStore(std::string_view url,
                                                           const StoreOptions& options);
absl::StatusOr<SharedSource> OpenBucketObject(std::string_view url, const StoreOptions& options,
                                              const ReadOptions& read_options);

// For http:// and https://, read-only.
absl::StatusOr<std::shared_ptr<BlobStore>> OpenWebStore(std::string_view url,
                                                        const StoreOptions& options);
absl::StatusOr<SharedSource> OpenWebObject(std::string_view url, const StoreOptions& options,
                                           const ReadOptions& read_options);

}  // namespace perfkit::storage
