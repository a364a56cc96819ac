// The blob store for s3:// and gs://.
#pragma once

#include <memory>
#include <string_view>

#include "absl/status/statusor.h"
#include "perfkit/storage/open_store.h"

namespace perfkit::storage {

absl::StatusOr<std::shared_ptr<BlobStore>> OpenBucketStore(std::string_view url,
                                                           const StoreOptions& options);
absl::StatusOr<SharedSource> OpenBucketObject(std::string_view url, const StoreOptions& options,
                                              const ReadOptions& read_options);

}  // namespace perfkit::storage
