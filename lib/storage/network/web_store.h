// The read-only blob store for http:// and https://.
#pragma once

#include <memory>
#include <string_view>

#include "absl/status/statusor.h"
#include "perfkit/storage/open_store.h"

namespace perfkit::storage {

absl::StatusOr<std::shared_ptr<BlobStore>> OpenWebStore(std::string_view url,
                                                        const StoreOptions& options);
absl::StatusOr<SharedSource> OpenWebObject(std::string_view url, const StoreOptions& options,
                                           const ReadOptions& read_options);

}  // namespace perfkit::storage
